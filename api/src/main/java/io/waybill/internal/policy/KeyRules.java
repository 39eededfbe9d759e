package io.waybill.internal.policy;

import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and validates the properties {@code fairnessKey}, {@code uniqueKey} and {@code debounce}.
 */
public final class KeyRules {
  /** An option of a send that a unique key excludes. */
  public enum Conflict {
    IDEMPOTENCY_KEY("an idempotency key, which identifies its job even after the job has started"),
    REPLY_ADDRESS(
        "a reply address or a request, since a repeated send would get no reply; send the job, and await its id"),
    DEPENDENCY("after, since a repeated send would lose its dependencies"),
    JOB_GROUP("a job group, since a repeated send would not become a member"),
    TOPIC("a topic, since a publication is not a single job; send it to a queue"),
    BATCH_QUEUE("a batch queue, whose jobs start only as part of a batch");

    private final String description;

    Conflict(String description) {
      this.description = description;
    }
  }

  private KeyRules() {}

  /** Returns the stripped text of a property, or null if it is absent, blank or binary. */
  public static @Nullable String getValue(Map<String, ?> properties, String name) {
    Object value = properties.get(name);
    String text = value == null || value instanceof byte[] ? "" : value.toString().strip();
    return text.isEmpty() ? null : text;
  }

  /** Returns the debounce delay, or zero if there is none. Throws if it is invalid. */
  public static Duration parseDebounce(Map<String, ?> properties) {
    String text = getValue(properties, Property.DEBOUNCE);
    if (text == null) {
      return Duration.ZERO;
    }
    try {
      Duration debounce = Durations.parse(text);
      if (debounce.toMillis() == 0) {
        throw WaybillException.invalid("%s is shorter than 1ms", text);
      }
      return debounce;
    } catch (WaybillException e) {
      throw e.inField(Property.DEBOUNCE);
    }
  }

  /** Validates a send's properties; {@code isDelayed} is whether it has a future due time. */
  public static void checkProperties(Map<String, ?> properties, boolean isDelayed) {
    if (properties.isEmpty()) {
      return;
    }
    checkKey(properties, Property.FAIRNESS_KEY);
    checkKey(properties, Property.UNIQUE_KEY);
    if (!parseDebounce(properties).isZero()) {
      if (getValue(properties, Property.UNIQUE_KEY) == null) {
        throw WaybillException.invalid("it requires a uniqueKey, which selects the job to replace")
            .inField(Property.DEBOUNCE);
      } else if (isDelayed) {
        throw WaybillException.invalid("it sets the due time, so it excludes delay and runAt")
            .inField(Property.DEBOUNCE);
      }
    }
    if (getValue(properties, Property.IDEMPOTENCY_KEY) != null) {
      rejectUniqueKey(properties, Conflict.IDEMPOTENCY_KEY);
    }
    if (getValue(properties, Property.JOB_GROUP) != null) {
      rejectUniqueKey(properties, Conflict.JOB_GROUP);
    }
    if (getValue(properties, Property.AFTER) != null) {
      rejectUniqueKey(properties, Conflict.DEPENDENCY);
    }
  }

  /** Throws if {@code properties} has a unique key. */
  public static void rejectUniqueKey(Map<String, ?> properties, Conflict conflict) {
    if (getValue(properties, Property.UNIQUE_KEY) != null) {
      throw WaybillException.invalid("it cannot be used with %s", conflict.description)
          .inField(Property.UNIQUE_KEY);
    }
  }

  private static void checkKey(Map<String, ?> properties, String name) {
    if (properties.get(name) instanceof byte[]) {
      throw WaybillException.invalid("it is a byte array; send it as a string").inField(name);
    }
    String key = getValue(properties, name);
    if (key != null && key.length() > Limits.KEY_LENGTH) {
      throw WaybillException.tooLarge("it is longer than %d characters", Limits.KEY_LENGTH)
          .inField(name);
    }
  }
}
