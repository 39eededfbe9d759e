package io.waybill.server.schedule;

import io.waybill.WaybillException;
import io.waybill.internal.text.Zones;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cron expression in a time zone. A time in a daylight saving gap fires at the transition. A time
 * in an overlap fires once, unless the expression matches every hour.
 */
public final class CronExpression {
  private static final int MAX_EXPRESSION_LENGTH = 500;
  private static final Pattern WHITESPACE = Pattern.compile("[\\s\\h]+");

  private final String expression;
  private final ZoneId zone;
  private final @Nullable CronPattern pattern;
  private final String parseError;

  /** Parses {@code source}, which is {@code expression} or its equivalent in the current syntax. */
  private CronExpression(String expression, String source, String zone) {
    this.expression = expression;
    this.zone = zone.isBlank() ? ZoneId.of("UTC") : Zones.parse(zone);
    CronPattern parsed = null;
    String error = "";
    try {
      CronPattern candidate = CronPattern.parse(CronSyntax.splitFields(source));
      candidate.findNext(LocalDate.EPOCH.atStartOfDay());
      parsed = candidate;
    } catch (WaybillException e) {
      error = "\"%s\" is not a usable cron expression: %s".formatted(expression, e.getMessage());
    }
    this.pattern = parsed;
    this.parseError = error;
  }

  /**
   * Parses five fields, six with seconds first, or an alias such as {@code @daily}. A blank {@code
   * zone} means UTC.
   */
  public static CronExpression parse(String input, String zone) {
    if (input.length() > MAX_EXPRESSION_LENGTH) {
      throw WaybillException.invalid("it is longer than %d characters", MAX_EXPRESSION_LENGTH)
          .inField("cron");
    }
    String expression = normalizeSpaces(input);
    var cron = new CronExpression(expression, expression, zone);
    cron.requirePattern();
    return cron;
  }

  /**
   * Parses a stored expression. Format version 1 read a question mark in any field as {@code *},
   * and accepted some malformed expressions; for those, {@link #findError} is present.
   */
  public static CronExpression parseStored(String stored, String zone) {
    String expression = normalizeSpaces(stored);
    return new CronExpression(expression, expression.replace('?', '*'), zone);
  }

  private static String normalizeSpaces(String text) {
    return WHITESPACE.matcher(text).replaceAll(" ").strip();
  }

  /** Why the expression is invalid. If present, {@link #getNextTime} throws this error. */
  public Optional<String> findError() {
    return pattern == null ? Optional.of(parseError) : Optional.empty();
  }

  private CronPattern requirePattern() {
    if (pattern == null) {
      throw WaybillException.invalid("%s", parseError).inField("cron");
    }
    return pattern;
  }

  /** Returns the expression as entered, with whitespace normalized. */
  public String getExpression() {
    return expression;
  }

  public ZoneId getZone() {
    return zone;
  }

  /** Returns the first fire time after {@code after}. */
  public Instant getNextTime(Instant after) {
    Instant truncated = after.truncatedTo(ChronoUnit.SECONDS);
    return requirePattern().matchesEveryHour()
        ? findNextByInstant(truncated)
        : findNextByLocalTime(truncated);
  }

  /** Returns the first {@code count} fire times after {@code after}. */
  public List<Instant> getNextTimes(Instant after, int count) {
    return Stream.iterate(getNextTime(after), this::getNextTime).limit(count).toList();
  }

  private Instant findNextByInstant(Instant after) {
    Instant from = after;
    Instant earliest = after.plusSeconds(1);
    while (true) {
      ZoneOffset offset = zone.getRules().getOffset(earliest);
      Instant time = findNextMatch(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
      ZoneOffsetTransition transition = zone.getRules().nextTransition(earliest);
      if (transition == null || time.isBefore(transition.getInstant())) {
        return time;
      }
      earliest = transition.getInstant();
      from = earliest.minusSeconds(1);
    }
  }

  private Instant findNextByLocalTime(Instant after) {
    LocalDateTime local = LocalDateTime.ofInstant(after, zone);
    Instant time;
    do {
      local = findNextMatch(local);
      ZoneOffsetTransition transition = zone.getRules().getTransition(local);
      time =
          transition != null && transition.isGap()
              ? transition.getInstant()
              : local.atZone(zone).toInstant();
    } while (!time.isAfter(after));
    return time;
  }

  private LocalDateTime findNextMatch(LocalDateTime local) {
    return requirePattern().findNext(local);
  }
}
