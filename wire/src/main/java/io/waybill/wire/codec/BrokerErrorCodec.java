package io.waybill.wire.codec;

import io.waybill.WaybillException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Encodes an error's reason in its message, since the broker propagates only an exception's text.
 */
public final class BrokerErrorCodec {
  private static final Pattern ERROR_PATTERN =
      Pattern.compile("(?s)Waybill refuses \\((\\w+)\\): (.*)");

  private BrokerErrorCodec() {}

  public static String encodeError(Exception cause) {
    return cause instanceof WaybillException error
        ? "Waybill refuses (%s): %s".formatted(error.reason(), error.getMessage())
        : "Waybill's broker plugin failed: " + cause;
  }

  /** Decodes the error in a broker exception. Any other exception is reported as UNAVAILABLE. */
  public static WaybillException decodeError(Exception brokerException) {
    Matcher error = ERROR_PATTERN.matcher(String.valueOf(brokerException.getMessage()));
    return error.find()
        ? new WaybillException(
            WaybillException.Reason.valueOf(error.group(1)), error.group(2), null)
        : WaybillException.unavailable(
            "The broker cannot serve: " + brokerException.getMessage(), brokerException);
  }
}
