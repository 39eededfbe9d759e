package io.waybill;

import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A W3C trace context, which a job carries in the properties {@code traceparent} and {@code
 * tracestate}.
 *
 * @param state empty if there is none
 */
public record Trace(String parent, String state) implements Serializable {
  private static final int MAX_STATE_LENGTH = 512;
  private static final Pattern PARENT =
      Pattern.compile("(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}");
  private static final Pattern STATE = Pattern.compile("[\\t\\x20-\\x7e]*");

  /**
   * Parses the two headers. As the W3C specification requires, a malformed header is treated as
   * absent.
   */
  public static Optional<Trace> of(@Nullable String parent, @Nullable String state) {
    String normalizedParent = parent == null ? "" : parent.strip().toLowerCase(Locale.ROOT);
    if (normalizedParent.isEmpty() || !PARENT.matcher(normalizedParent).matches()) {
      return Optional.empty();
    }
    String entries = state == null ? "" : state.strip();
    if (entries.length() > MAX_STATE_LENGTH) {
      entries = entries.substring(0, Math.max(0, entries.lastIndexOf(',', MAX_STATE_LENGTH)));
    }
    return Optional.of(
        new Trace(normalizedParent, STATE.matcher(entries).matches() ? entries : ""));
  }

  /** Reads the context from a job's properties. */
  public static Optional<Trace> in(Map<String, ?> properties) {
    return properties.get(Property.TRACE_PARENT) instanceof String parent
        ? of(parent, properties.get(Property.TRACE_STATE) instanceof String state ? state : null)
        : Optional.empty();
  }

  /** The headers or properties that carry it. */
  public Map<String, String> headers() {
    return state.isEmpty()
        ? Map.of(Property.TRACE_PARENT, parent)
        : Map.of(Property.TRACE_PARENT, parent, Property.TRACE_STATE, state);
  }
}
