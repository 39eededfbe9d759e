package io.waybill.web.job;

import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.WaybillException;
import io.waybill.web.http.InstantParser;
import io.waybill.web.http.ParameterParser;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the search syntax: {@code field:value} terms, and free text that may match any field. */
public final class SearchQueryParser {
  private static final Map<String, Field> FIELDS =
      Map.ofEntries(
          Map.entry("queue", Field.QUEUE),
          Map.entry("action", Field.ACTION),
          Map.entry("submitter", Field.SUBMITTER),
          Map.entry("correlationid", Field.CORRELATION_ID),
          Map.entry("label", Field.LABEL),
          Map.entry("property", Field.PROPERTY),
          Map.entry("parent", Field.PARENT),
          Map.entry("publication", Field.PUBLICATION),
          Map.entry("cause", Field.CAUSE),
          Map.entry("kind", Field.KIND),
          Map.entry("jobgroup", Field.GROUP),
          Map.entry("after", Field.AFTER),
          Map.entry("failedjob", Field.FAILED_JOB));
  private static final Pattern TERM =
      Pattern.compile(
          "(?i)(?:(?<name>"
              + String.join("|", FIELDS.keySet())
              + "|state|from|until):\\s*)?"
              + "(?:\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<word>\\S+))");

  private SearchQueryParser() {}

  /** The query that the text describes. Times without an offset are in the clock's zone. */
  public static JobQuery parse(@Nullable String text, Clock clock) {
    JobQuery query = JobQuery.ALL;
    String input = Objects.requireNonNullElse(text, "");
    var freeText = new StringBuilder();
    int previousEnd = 0;
    for (Matcher term = TERM.matcher(input); term.find(); previousEnd = term.end()) {
      String quoted = term.group("quoted");
      String value = quoted == null ? term.group("word") : quoted.replace("\"\"", "\"");
      if (term.group("name") == null) {
        freeText.append(input, previousEnd, term.start()).append(value);
      } else {
        query = addFilter(query, term.group("name"), value, clock);
      }
    }
    return query.where(Field.ANY, freeText.toString());
  }

  static JobQuery addFilter(JobQuery query, String name, @Nullable String input, Clock clock) {
    return ParameterParser.parseOptional(
            name,
            input,
            value ->
                switch (name.toLowerCase(Locale.ROOT)) {
                  case "state" -> withStates(query, value);
                  case "from" -> query.between(parseTime(value, clock), query.until());
                  case "until" -> query.between(query.from(), parseTime(value, clock));
                  default ->
                      withFilter(
                          query,
                          Objects.requireNonNull(FIELDS.get(name.toLowerCase(Locale.ROOT))),
                          value);
                })
        .orElse(query);
  }

  private static JobQuery withFilter(JobQuery query, Field field, String value) {
    if (!query.filters().getOrDefault(field, value).equalsIgnoreCase(value)) {
      throw WaybillException.invalid(
          "a search takes only one value for this field; found \"%s\" and \"%s\"",
          query.filters().get(field), value);
    }
    return query.where(field, value);
  }

  private static JobQuery withStates(JobQuery query, String names) {
    var states = EnumSet.noneOf(JobState.class);
    states.addAll(query.states());
    Pattern.compile("[,\\s]+")
        .splitAsStream(names)
        .filter(name -> !name.isEmpty())
        .map(JobState::parse)
        .forEach(states::add);
    return query.in(states);
  }

  // The history contains only past times, so a bare duration means that long ago.
  private static Instant parseTime(String value, Clock clock) {
    return InstantParser.parse(
        value.matches("(?i)\\d{1,3}(\\.\\d+)? ?[a-z]+") && !value.endsWith("ago")
            ? value + " ago"
            : value,
        clock);
  }
}
