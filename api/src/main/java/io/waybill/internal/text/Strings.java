package io.waybill.internal.text;

import java.util.regex.Pattern;

/** Truncates stored text, and normalizes whitespace in user input. */
public final class Strings {
  private static final Pattern SPACE = Pattern.compile("\\h");

  private Strings() {}

  /** Strips {@code input}, and replaces tabs and no-break spaces with plain spaces. */
  public static String normalizeSpaces(String input) {
    return SPACE.matcher(input).replaceAll(" ").strip();
  }

  /**
   * Returns {@code text}, or its first {@code maxLength} characters and a marker with the number of
   * omitted characters.
   */
  public static String truncate(String text, int maxLength) {
    if (text.length() <= maxLength) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength;
    return text.substring(0, end) + "… [cut: " + (text.length() - end) + " more characters]";
  }
}
