package io.waybill.broker.stomp;

import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;

/**
 * Normalizes variants of STOMP header names, such as {@code Action}, {@code idempotency-key} and
 * {@code ttl}.
 */
public final class StompHeaderNormalizer {
  private static final List<String> KNOWN_PROPERTIES =
      List.of(
          Property.ACTION,
          Property.IDEMPOTENCY_KEY,
          Property.FAIRNESS_KEY,
          Property.UNIQUE_KEY,
          Property.DEBOUNCE,
          Property.LABEL,
          Property.AFTER,
          Property.WHEN,
          Property.JOB_GROUP,
          Property.SEAL_JOB_GROUP,
          Property.ON_FAILURE,
          Property.EXPIRY_NOTICE,
          Property.LATE_NOTICE_TO,
          Property.TRACE_PARENT,
          Property.TRACE_STATE);

  private static final List<String> NUMERIC_HEADERS =
      List.of(
          Stomp.Headers.Send.EXPIRATION_TIME,
          Stomp.Headers.Send.AMQ_SCHEDULED_DELAY,
          Stomp.Headers.Send.AMQ_SCHEDULED_TIME);

  private StompHeaderNormalizer() {}

  /** Artemis parses these headers itself, and its error names neither the header nor the value. */
  static void normalizeNumericHeaders(Map<String, String> headers) {
    normalizeHeader(headers, Stomp.Headers.Send.PRIORITY, "\\+?0*\\d", "between 0 and 9");
    for (String name : NUMERIC_HEADERS) {
      normalizeHeader(headers, name, "[-+]?\\d{1,18}", "a number of milliseconds");
    }
  }

  private static void normalizeHeader(
      Map<String, String> headers, String name, String pattern, String expected) {
    String value = headers.computeIfPresent(name, (_, text) -> text.strip());
    if (value != null && !value.matches(pattern)) {
      throw WaybillException.invalid("%s is not %s", Strings.truncate(value, 100), expected)
          .inField(name);
    }
  }

  public static void normalizeHeader(Message message, String header) {
    String compactName = header.replace("-", "").replace("_", "").strip();
    for (String name : KNOWN_PROPERTIES) {
      if (name.equalsIgnoreCase(compactName) && !name.equals(header)) {
        message.putObjectProperty(name, message.removeProperty(header));
      }
    }
    switch (compactName.toLowerCase(Locale.ROOT)) {
      case "ttl" -> message.setExpiration(parseRelativeTime(message, header));
      case "delay" -> message.setScheduledDeliveryTime(parseRelativeTime(message, header));
      case Property.DEBOUNCE ->
          message.putStringProperty(Property.DEBOUNCE, removeDuration(message, Property.DEBOUNCE));
      default -> {}
    }
  }

  /** A bare number is milliseconds, as in STOMP's other headers. */
  private static String removeDuration(Message message, String header) {
    String text = String.valueOf(message.removeProperty(header)).strip();
    return text.matches("\\d+") ? text + "ms" : text;
  }

  /** Returns 0 for a duration of 0, which means no deadline or delay. */
  private static long parseRelativeTime(Message message, String header) {
    long millis = Durations.parse(removeDuration(message, header)).toMillis();
    return millis == 0 ? 0 : System.currentTimeMillis() + millis;
  }
}
