package io.waybill.internal.text;

import io.waybill.Limits;
import io.waybill.WaybillException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Validates and normalizes names. Comparison ignores case and surrounding whitespace. */
public final class Names {
  private static final Pattern NAME_PATTERN =
      Pattern.compile("[A-Za-z0-9][\\w-]*+(?:\\.[\\w-]++)*+");

  private Names() {}

  /**
   * Returns {@code name} without surrounding whitespace, and throws unless it is valid for a queue,
   * topic or similar resource.
   */
  public static String requireValid(String name) {
    String stripped = name.strip();
    if (stripped.length() > Limits.NAME_LENGTH || !NAME_PATTERN.matcher(stripped).matches()) {
      throw WaybillException.invalid(
          "\"%s\" is not a valid name; use up to %d letters, digits, hyphens, underscores and"
              + " single dots, starting with a letter or digit",
          name, Limits.NAME_LENGTH);
    }
    return stripped;
  }

  /** Returns the normalized form in which names are compared. */
  public static String toKey(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
