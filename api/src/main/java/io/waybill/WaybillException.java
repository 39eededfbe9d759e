package io.waybill;

import io.waybill.internal.text.Strings;
import org.jspecify.annotations.Nullable;

/** A rejected call, whose message names the cause. It does not affect the caller's transaction. */
public class WaybillException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The error category. */
  public enum Reason {
    /** The input is invalid. */
    INVALID,
    /** There is no such queue, topic or job. */
    NOT_FOUND,
    /** The resource's state does not allow the operation. */
    CONFLICT,
    /** The input exceeds a limit. */
    TOO_LARGE,
    /** The broker or the database is unavailable; retry the call. */
    UNAVAILABLE,
    /** The caller lacks the right. */
    FORBIDDEN
  }

  private final Reason reason;
  private @Nullable String field;

  /** Prefer the static factories. */
  public WaybillException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** The input is invalid. */
  public static WaybillException invalid(String format, @Nullable Object... arguments) {
    return of(Reason.INVALID, format, arguments);
  }

  /** The resource does not exist. */
  public static WaybillException notFound(String format, @Nullable Object... arguments) {
    return of(Reason.NOT_FOUND, format, arguments);
  }

  /** The resource's state does not allow the operation. */
  public static WaybillException conflict(String format, @Nullable Object... arguments) {
    return of(Reason.CONFLICT, format, arguments);
  }

  /** The input exceeds a limit. */
  public static WaybillException tooLarge(String format, @Nullable Object... arguments) {
    return of(Reason.TOO_LARGE, format, arguments);
  }

  /** The caller lacks the right. */
  public static WaybillException forbidden(String format, @Nullable Object... arguments) {
    return of(Reason.FORBIDDEN, format, arguments);
  }

  /** A service that Waybill depends on is unavailable. */
  public static WaybillException unavailable(String message, @Nullable Throwable cause) {
    return new WaybillException(Reason.UNAVAILABLE, message, cause);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The API takes no dependency for one annotation.
  private static WaybillException of(Reason reason, String format, @Nullable Object... arguments) {
    return new WaybillException(
        reason, Strings.truncate(format.formatted(arguments), Limits.LINE_LENGTH), null);
  }

  /** The same error, attributed to the input field {@code name}. */
  public WaybillException inField(String name) {
    var fieldError = new WaybillException(reason, name + ": " + getMessage(), getCause());
    fieldError.field = name;
    return fieldError;
  }

  /** The error category. */
  public Reason reason() {
    return reason;
  }

  /** The invalid input field, if it is known. */
  public @Nullable String field() {
    return field;
  }

  // A remote caller lacks the server's exception classes, so the cause is not serialized.
  private Object writeReplace() {
    if (getCause() == null) {
      return this;
    }
    var portable = new WaybillException(reason, String.valueOf(getMessage()), null);
    portable.field = field;
    portable.setStackTrace(getStackTrace());
    return portable;
  }
}
