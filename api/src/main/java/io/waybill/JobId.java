package io.waybill;

import io.waybill.internal.text.Strings;
import java.io.Serializable;
import java.util.UUID;
import java.util.regex.Pattern;

/** A job's identity, which survives retries and moves. */
public record JobId(UUID uuid) implements Serializable {
  private static final Pattern UUID_SYNTAX =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Parses an id, ignoring case and surrounding whitespace. */
  public static JobId parse(String text) {
    if (!isValid(text)) {
      throw WaybillException.invalid("\"%s\" is not a job id", text);
    }
    return new JobId(UUID.fromString(Strings.normalizeSpaces(text)));
  }

  /** Whether {@link #parse} would accept the text. */
  public static boolean isValid(String text) {
    return UUID_SYNTAX.matcher(Strings.normalizeSpaces(text)).matches();
  }

  @Override
  public String toString() {
    return uuid.toString();
  }
}
