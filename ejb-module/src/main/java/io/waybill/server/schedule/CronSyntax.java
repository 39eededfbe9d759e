package io.waybill.server.schedule;

import io.waybill.WaybillException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a cron expression into fields, and rejects the dialects that it would misread. */
final class CronSyntax {
  private static final String EXPECTED_FORMAT =
      "write minute, hour, day, month and weekday, like 30 2 * * MON-FRI";
  private static final Map<String, String> MACROS =
      Map.of(
          "@HOURLY", "0 * * * *",
          "@DAILY", "0 0 * * *",
          "@MIDNIGHT", "0 0 * * *",
          "@WEEKLY", "0 0 * * 0",
          "@MONTHLY", "0 0 1 * *",
          "@YEARLY", "0 0 1 1 *",
          "@ANNUALLY", "0 0 1 1 *");
  private static final Pattern SPACED_SEPARATOR = Pattern.compile(" ?([,-]) ?");
  private static final Pattern WEEKDAY_NUMBER = Pattern.compile("(^|[,-])\\d");
  private static final Pattern JENKINS_HASH = Pattern.compile("H([(/].*)?");

  private CronSyntax() {}

  /** Returns six upper-case fields, the second first. {@code expression} has single spaces. */
  static List<String> splitFields(String expression) {
    String text = expression.toUpperCase(Locale.ROOT).replace('–', '-');
    String expanded = SPACED_SEPARATOR.matcher(MACROS.getOrDefault(text, text)).replaceAll("$1");
    List<String> fields = List.of(expanded.split(" ", -1));
    rejectOtherDialects(text, fields);
    if (fields.size() != 5 && fields.size() != 6) {
      throw WaybillException.invalid(EXPECTED_FORMAT);
    }
    List<String> withSecond =
        fields.size() == 6 ? fields : Stream.concat(Stream.of("0"), fields.stream()).toList();
    return List.of(
        withSecond.get(0),
        withSecond.get(1),
        withSecond.get(2),
        withSecond.get(3).replace('?', '*'),
        withSecond.get(4),
        withSecond.get(5).replace('?', '*'));
  }

  private static void rejectOtherDialects(String text, List<String> fields) {
    boolean hasSixFields = fields.size() == 6;
    // EventBridge requires a question mark as its day or weekday, the third or fifth field.
    if (text.matches("(CRON|RATE) ?\\(.*")
        || (hasSixFields && (fields.get(2).equals("?") || fields.get(4).equals("?")))) {
      throw WaybillException.invalid(
          "it is in the AWS EventBridge dialect, whose sixth field is the year; omit the year and %s",
          EXPECTED_FORMAT);
    } else if (fields.size() == 7 && fields.contains("?")) {
      throw WaybillException.invalid(
          "it is in the Quartz dialect, whose seventh field is the year; omit the year");
    } else if (hasSixFields
        && fields.get(3).equals("?")
        && WEEKDAY_NUMBER.matcher(fields.get(5)).find()) {
      throw WaybillException.invalid(
          "the weekday %s is ambiguous, because 1 is Sunday in the Quartz dialect and Monday in"
              + " Spring's; write the weekday's name, like MON",
          fields.get(5));
    } else if (fields.stream().anyMatch(JENKINS_HASH.asMatchPredicate())) {
      throw WaybillException.invalid("H is in the Jenkins dialect; write a number or *");
    }
  }
}
