package io.waybill;

import io.waybill.internal.text.Names;
import java.util.Arrays;
import java.util.Locale;

/**
 * What a user may do with a queue or topic. Outside Java, names are written as {@code view-bodies}.
 */
public enum Right {
  /** Send jobs, and track one's own. */
  SEND,
  /** Receive jobs, and subscribe. */
  CONSUME,
  /** See jobs' states, counts and settings. */
  VIEW,
  /** See bodies, results, properties and error text. Includes {@link #VIEW}. */
  VIEW_BODIES,
  /** Pause, purge, cancel and retry. Includes {@link #VIEW}. */
  OPERATE,
  /** Create, change and delete. Includes every other right. */
  ADMINISTER;

  private final String text = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /**
   * Parses a right, ignoring case. Its words may be joined by a hyphen, an underscore or a space.
   */
  public static Right parse(String text) {
    String normalized = Names.toKey(text).replace('_', '-').replace(' ', '-');
    return Arrays.stream(values())
        .filter(right -> right.text.equals(normalized))
        .findFirst()
        .orElseThrow(() ->
            WaybillException.invalid(
                "\"%s\" is not a right; use one of %s", text, Arrays.toString(values())));
  }

  /** Whether this right implies {@code other}. */
  public boolean includes(Right other) {
    return this == other
        || this == ADMINISTER
        || (other == VIEW && (this == VIEW_BODIES || this == OPERATE));
  }

  @Override
  public String toString() {
    return text;
  }
}
