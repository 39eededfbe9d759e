package io.waybill.server.schedule;

import io.waybill.WaybillException;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of a cron expression, and the values, ranges and steps that all of them accept. */
enum CronField {
  SECOND("second", 0, 59, List.of()),
  MINUTE("minute", 0, 59, List.of()),
  HOUR("hour", 0, 23, List.of()),
  DAY("day", 1, 31, List.of()),
  MONTH("month", 1, 12, Stream.of(Month.values()).map(Month::name).toList()),
  WEEKDAY("weekday", 0, 7, Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList());

  private static final Pattern TERM =
      Pattern.compile("(?:\\*|(?=/)|(?<start>\\w+)(?:-(?<end>\\w+))?)(?:/(?<step>\\d{1,9}))?");
  private static final int MIN_NAME_LENGTH = 3;

  private final String label;
  private final int min;
  private final int max;

  @SuppressWarnings("ImmutableEnumChecker") // Always an unmodifiable list.
  private final List<String> names;

  CronField(String label, int min, int max, List<String> names) {
    this.label = label;
    this.min = min;
    this.max = max;
    this.names = names;
  }

  /** Returns the values of an upper-case list such as {@code 1,10-20/5}. Sunday is 0. */
  BitSet parseList(String list) {
    var values = new BitSet();
    for (String term : list.split(",", -1)) {
      addTerm(term, values);
    }
    return values;
  }

  private void addTerm(String text, BitSet values) {
    Matcher term = TERM.matcher(text);
    if (!term.matches()) {
      throw createError("\"%s\" is not a value, a range or a step".formatted(text));
    }
    int start = term.group("start") == null ? min : parseValue(term.group("start"));
    int step = term.group("step") == null ? 1 : Integer.parseInt(term.group("step"));
    if (step < 1 || step > max - min + 1) {
      throw createError("the step %d is not from 1 to %d".formatted(step, max - min + 1));
    }
    int length;
    if (term.group("end") != null) {
      // A range whose end is below its start wraps around, like 22-2 or FRI-MON.
      int difference = parseValue(term.group("end")) - start;
      length = difference < 0 ? Math.floorMod(difference, getCycleLength()) : difference;
    } else {
      length =
          term.group("start") != null && term.group("step") == null ? 0 : max - wrapValue(start);
    }
    for (int offset = 0; offset <= length; offset += step) {
      values.set(wrapValue(start + offset));
    }
  }

  /** Parses a number, or a name of which at least three letters are given. */
  int parseValue(String text) {
    for (int index = 0; index < names.size(); index++) {
      if (text.length() >= MIN_NAME_LENGTH && names.get(index).startsWith(text)) {
        return index + 1;
      }
    }
    int value = text.matches("0*\\d{1,2}") ? Integer.parseInt(text) : -1;
    if (value < min || value > max) {
      throw createError(
          "\"%s\" is not a number from %d to %d%s"
              .formatted(text, min, max, names.isEmpty() ? "" : " or the name of a " + label));
    }
    return value;
  }

  private int wrapValue(int value) {
    return min + (value - min) % getCycleLength();
  }

  // Sunday is both 0 and 7.
  private int getCycleLength() {
    return this == WEEKDAY ? 7 : max - min + 1;
  }

  WaybillException createError(String reason) {
    return WaybillException.invalid("in the %s field, %s", label, reason);
  }
}
