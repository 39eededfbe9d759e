package io.waybill.internal.binding;

/** The job cannot be bound to the parameters of its action's method. Not retryable. */
public final class BodyBindingException extends Exception {
  private static final long serialVersionUID = 1L;

  /** The type of the failure that it causes. */
  public static final String TYPE = "Unreadable body";

  /** {@code message} describes the mismatch. */
  public BodyBindingException(String message) {
    super(message);
  }
}
