package io.waybill.web.http;

import io.waybill.WaybillException;
import io.waybill.internal.text.Zones;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The offset, the zone, or both that follow a local time. */
record ZoneSuffix(@Nullable ZoneOffset offset, @Nullable ZoneId zone) {
  // The plus sign of an offset arrives as a space when a query string was not encoded.
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?: *(?:utc|gmt)?(?<sign>[-+ ])(?<hours>\\d\\d?)(?::?(?<minutes>\\d\\d))?| *(?<utc>z|utc?|gmt))?"
              + "(?: *\\[(?<bracketed>[^]]+)]| +(?<name>[a-z][-+\\w/]*)| +\\([^)]*\\))?");

  // Abbreviations with several meanings, such as CST, IST and BST, are left out.
  private static final Map<String, ZoneSuffix> ABBREVIATIONS =
      Map.of(
          "cet", create(1, "Europe/Berlin"),
          "cest", create(2, "Europe/Berlin"),
          "eet", create(2, "Europe/Athens"),
          "eest", create(3, "Europe/Athens"),
          "est", create(-5, "America/New_York"),
          "edt", create(-4, "America/New_York"),
          "pst", create(-8, "America/Los_Angeles"),
          "pdt", create(-7, "America/Los_Angeles"),
          "jst", create(9, "Asia/Tokyo"));

  private static ZoneSuffix create(int offsetHours, String zone) {
    return new ZoneSuffix(ZoneOffset.ofHours(offsetHours), ZoneId.of(zone));
  }

  /** Parses lower-case text, which may be empty. */
  static ZoneSuffix parse(String text) {
    Matcher parts = SUFFIX.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException("\"%s\" is not an offset or a zone".formatted(text.strip()));
    }
    ZoneOffset offset = parts.group("utc") == null ? null : ZoneOffset.UTC;
    if (parts.group("hours") != null) {
      int sign = "-".equals(parts.group("sign")) ? -1 : 1;
      String minutes = parts.group("minutes");
      offset =
          ZoneOffset.ofHoursMinutes(
              sign * Integer.parseInt(parts.group("hours")),
              minutes == null ? 0 : sign * Integer.parseInt(minutes));
    }
    String name = parts.group("name") == null ? parts.group("bracketed") : parts.group("name");
    if (name == null || (offset != null && name.matches("[a-z]{3,4}"))) {
      return new ZoneSuffix(offset, null);
    }
    ZoneSuffix abbreviation = ABBREVIATIONS.get(name);
    return abbreviation == null ? new ZoneSuffix(offset, parseZone(name)) : abbreviation;
  }

  private static ZoneId parseZone(String name) {
    try {
      return Zones.parse(name.toUpperCase(Locale.ROOT));
    } catch (WaybillException e) {
      throw new DateTimeException(
          "the zone \"%s\" is unknown or ambiguous; write an offset or a zone like Europe/Berlin"
              .formatted(name),
          e);
    }
  }

  /** Rejects a local time that the zone skips or repeats, and an offset that contradicts it. */
  Instant resolveInstant(LocalDateTime time, ZoneId defaultZone) {
    // As in RFC 9557, a zone after "Z" does not change the instant.
    if (offset != null && (zone == null || offset.equals(ZoneOffset.UTC))) {
      return time.toInstant(offset);
    }
    ZoneId region = zone == null ? defaultZone : zone;
    List<ZoneOffset> valid = region.getRules().getValidOffsets(time);
    if (valid.isEmpty()) {
      throw new DateTimeException("daylight saving skips %s in %s".formatted(time, region));
    } else if (offset == null && valid.size() > 1) {
      throw new DateTimeException(
          "%s occurs twice in %s; add one of the offsets %s".formatted(time, region, valid));
    } else if (offset != null && !valid.contains(offset)) {
      throw new DateTimeException(
          "the offset of %s on that date is %s, not %s"
              .formatted(region, valid.getFirst(), offset));
    }
    return time.toInstant(offset == null ? valid.getFirst() : offset);
  }
}
