package io.waybill;

import io.waybill.internal.text.Strings;
import java.io.Serializable;

/**
 * Why an attempt failed. Failures with one type and site share a cause.
 *
 * @param type the class of the root exception, or a phrase such as {@code Unreadable body}
 * @param site the frame of the application's code nearest to the throw, or an empty string
 * @param trace the stack trace, root cause first, or an empty string
 */
public record Failure(String type, String site, String message, String trace)
    implements Serializable {
  /** A failure without an exception. */
  public static Failure of(String type, String message) {
    return new Failure(type, "", Strings.truncate(message, Limits.LINE_LENGTH), "");
  }

  /** The type and the message, on one line. */
  public String summary() {
    return message.isEmpty() ? type : type + ": " + message;
  }
}
