package io.waybill;

import io.waybill.internal.text.Durations;
import java.io.Serializable;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value for every {@link Setting}. */
public final class QueueSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Every setting at its default. */
  public static final QueueSettings DEFAULTS = new QueueSettings(new EnumMap<>(Setting.class));

  private final EnumMap<Setting, Object> values;
  private final boolean collects;

  private QueueSettings(EnumMap<Setting, Object> values) {
    this.values = values;
    for (Setting setting : Setting.values()) {
      values.computeIfAbsent(setting, missing -> missing.parse(""));
    }
    collects =
        flag(Setting.BATCH_ON_REQUEST)
            || number(Setting.BATCH_SIZE) > 0
            || !duration(Setting.BATCH_AGE).isZero()
            || !text(Setting.BATCH_SCHEDULE).isEmpty();
  }

  /** Whether the queue is a batch queue. */
  public boolean collects() {
    return collects;
  }

  /** The maximum number of items in one batch. */
  public int batchSize() {
    int size = number(Setting.BATCH_SIZE);
    return size == 0 ? Limits.BATCH_ITEMS : size;
  }

  /** Whether a job may have an attempt after this one. */
  public boolean allowsRetryAfter(int attempt) {
    return attempt < number(Setting.MAX_ATTEMPTS) && !flag(Setting.NEVER_REPEAT);
  }

  /**
   * The delay after a failed attempt, before jitter. It doubles with each attempt, up to {@link
   * Setting#MAX_RETRY_DELAY}.
   */
  public Duration retryDelayAfter(int attempt) {
    double backoffMillis =
        Math.scalb((double) duration(Setting.RETRY_DELAY).toMillis(), attempt - 1);
    return Duration.ofMillis(
        Math.min((long) backoffMillis, duration(Setting.MAX_RETRY_DELAY).toMillis()));
  }

  /** A copy with changes, which are parsed from text. A blank value selects the default. */
  public QueueSettings with(Map<String, String> changes) {
    var changed = new EnumMap<>(values);
    var texts = new EnumMap<Setting, String>(Setting.class);
    changes.forEach((key, text) -> texts.put(Setting.named(key), text));
    texts.forEach((setting, text) -> changed.put(setting, setting.parse(text)));
    boolean pull = Boolean.TRUE.equals(changed.get(Setting.PULL));
    changed.put(Setting.CONCURRENCY, resolveConcurrency(texts.get(Setting.CONCURRENCY), pull));
    return new QueueSettings(changed);
  }

  /** The default depends on {@code pull}, and a value that is at its default follows it. */
  private int resolveConcurrency(@Nullable String text, boolean pull) {
    int current = number(Setting.CONCURRENCY);
    boolean isAtDefault = current == getDefaultConcurrency(flag(Setting.PULL));
    if (text == null ? isAtDefault : text.isBlank()) {
      return getDefaultConcurrency(pull);
    }
    int concurrency = text == null ? current : (Integer) Setting.CONCURRENCY.parse(text);
    if (concurrency > 0 || pull) {
      return concurrency;
    } else if (current == 0) {
      // The caller turned pull off, and repeated the other settings as it had read them.
      return getDefaultConcurrency(false);
    }
    throw WaybillException.invalid("0 (no limit) is valid only on a pull queue; use at least 1")
        .inField(Setting.CONCURRENCY.key());
  }

  private static int getDefaultConcurrency(boolean pull) {
    return pull ? 0 : (Integer) Setting.CONCURRENCY.parse("");
  }

  /** The value of a number setting. */
  public int number(Setting setting) {
    return (Integer) getValue(setting);
  }

  /** The value of a duration setting. */
  public Duration duration(Setting setting) {
    return (Duration) getValue(setting);
  }

  /** The value of a flag. */
  public boolean flag(Setting setting) {
    return (Boolean) getValue(setting);
  }

  /** Any setting's value, in a form that {@link #with} reads. */
  public String text(Setting setting) {
    if (getValue(setting).equals(Setting.FOREVER)) {
      return Setting.FOREVER_TEXT;
    }
    return getValue(setting) instanceof Duration duration
        ? Durations.format(duration)
        : getValue(setting).toString();
  }

  /** Every key with its {@link #text}. */
  public Map<String, String> asText() {
    var texts = new LinkedHashMap<String, String>();
    values.keySet().forEach(setting -> texts.put(setting.key(), text(setting)));
    return texts;
  }

  private Object getValue(Setting setting) {
    return Objects.requireNonNull(values.get(setting));
  }

  @Override
  public String toString() {
    return asText().toString();
  }
}
