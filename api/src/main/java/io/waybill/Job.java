package io.waybill;

import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job to send. It is immutable: each option returns a modified copy. */
public final class Job implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Set<Class<?>> PROPERTY_TYPES =
      Set.of(
          String.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  /** The priority of a job that does not set one. */
  public static final int DEFAULT_PRIORITY = 4;

  /** The outcome that a job waits for; see {@link #after}. */
  public enum When {
    /** The job has succeeded, or every member of the group has. */
    SUCCEEDED,
    /** The job has finished in any state, or every member of the group has. */
    FINISHED,
    /** The job, or a member of the finished group, has failed, expired or been interrupted. */
    FAILED;

    /** Parses a name, ignoring case and surrounding whitespace. */
    public static When parse(String text) {
      for (When when : values()) {
        if (when.name().equalsIgnoreCase(Strings.normalizeSpaces(text))) {
          return when;
        }
      }
      throw WaybillException.invalid("\"%s\" is not succeeded, finished or failed", text)
          .inField(Property.WHEN);
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final String queue;
  private final String action;
  private final Body body;
  private int priority = DEFAULT_PRIORITY;
  private Duration delay = Duration.ZERO;
  private @Nullable Instant runAt;
  private @Nullable Duration timeToLive;
  private @Nullable String correlationId;
  private @Nullable String orderKey;
  private Map<String, Object> properties = Map.of();

  // Null in a job from a remote client that was compiled without this field.
  private @Nullable List<Job> failureHandlers;

  // False for a value that came through withProperty, and so may be a copy of another job's.
  private boolean isUniqueKeyExplicit;
  private boolean isDebounceExplicit;

  private Job(String queue, String action, Body body) {
    this.queue = queue;
    this.action = action;
    this.body = body;
  }

  /** A job for a queue or topic. The body is converted by {@link Body#of(Object)}. */
  public static Job of(String queue, String action, @Nullable Object body) {
    return new Job(queue.strip(), action.strip(), Body.of(body));
  }

  /** From 0 to 9; a higher priority starts first. */
  public Job withPriority(int priority) {
    if (priority < 0 || priority > 9) {
      throw WaybillException.invalid("%d is not between 0 and 9", priority).inField("priority");
    }
    Job copy = copy();
    copy.priority = priority;
    return copy;
  }

  /** Starts no sooner than this long after the send. */
  public Job withDelay(Duration delay) {
    Job copy = copy();
    copy.delay = Durations.requireInRange(delay);
    copy.runAt = null;
    return copy;
  }

  /** Starts no sooner than this time. */
  public Job withRunAt(Instant time) {
    Job copy = withDelay(Duration.ZERO);
    copy.runAt = time;
    return copy;
  }

  /** Expires unless it starts within this long of the send. Zero, as in JMS, means never. */
  public Job withTimeToLive(Duration timeToLive) {
    Job copy = copy();
    copy.timeToLive = Durations.requireInRange(timeToLive).isZero() ? null : timeToLive;
    return copy;
  }

  /** The sender's own reference, which the reply carries too. */
  public Job withCorrelationId(String correlationId) {
    Job copy = copy();
    copy.correlationId = correlationId;
    return copy;
  }

  /** Jobs with one key run one at a time, in order. This is {@code JMSXGroupID}. */
  public Job withOrderKey(String key) {
    Job copy = copy();
    copy.orderKey = key;
    return copy;
  }

  /** Deduplicates sends: all sends with the same sender, key and queue create one job. */
  public Job withIdempotencyKey(String key) {
    return withProperty(Property.IDEMPOTENCY_KEY, key);
  }

  /**
   * Within a priority, the jobs of different keys start in round-robin order. The queue's limits
   * per key apply to this key. Jobs with no key share one.
   */
  public Job withFairnessKey(String key) {
    return withProperty(Property.FAIRNESS_KEY, key.strip());
  }

  /**
   * While the queue has a job of this sender and key that has not started, a send returns that
   * job's id and creates no other.
   */
  public Job withUniqueKey(String key) {
    Job copy = withProperty(Property.UNIQUE_KEY, key.strip());
    copy.isUniqueKeyExplicit = true;
    return copy;
  }

  /**
   * Delays a job that has a {@linkplain #withUniqueKey unique key}. Each such send replaces the
   * body and properties of the key's job, and restarts the delay.
   */
  public Job withDebounce(Duration delay) {
    Job copy = withProperty(Property.DEBOUNCE, Durations.format(Durations.requireInRange(delay)));
    copy.isDebounceExplicit = true;
    return copy;
  }

  /**
   * Returns a copy without the unique key and debounce that a worker copied from its own job.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on a method.
  public Job withoutInheritedOptions(Map<String, Object> parentProperties) {
    Job copy = copy();
    copy.properties = new LinkedHashMap<>(properties);
    if (!isUniqueKeyExplicit) {
      copy.properties.remove(Property.UNIQUE_KEY, parentProperties.get(Property.UNIQUE_KEY));
    }
    if (!isDebounceExplicit) {
      copy.properties.remove(Property.DEBOUNCE, parentProperties.get(Property.DEBOUNCE));
    }
    return copy;
  }

  /** Joins a trace. By default, a job that a worker sends joins the worker's trace. */
  public Job withTrace(Trace trace) {
    Job copy = copy();
    copy.properties = new LinkedHashMap<>(properties);
    copy.properties.remove(Property.TRACE_STATE);
    copy.properties.putAll(trace.headers());
    return copy;
  }

  /** A human-readable title. */
  public Job withLabel(String label) {
    return withProperty(Property.LABEL, label);
  }

  /**
   * Waits until another job, a batch or a job group has succeeded, or has the outcome that {@link
   * #when} names. Each call adds a dependency. The job is cancelled if one can never be met.
   */
  public Job after(JobId other) {
    return withProperty(Property.AFTER, other.toString());
  }

  /** Sets the outcome that every dependency must have. The default is {@link When#SUCCEEDED}. */
  public Job when(When outcome) {
    return withProperty(Property.WHEN, outcome.toString());
  }

  /** Makes the job a member of a job group; see {@link Waybill#openGroup}. */
  public Job withGroup(JobId group) {
    return withProperty(Property.JOB_GROUP, group.toString());
  }

  /**
   * Adds a job that is sent once, atomically with this job's final failure, expiry or interruption.
   * The handlers of one job run one after the other, the last added first.
   */
  public Job onFailure(Job handler) {
    Job copy = copy();
    copy.failureHandlers = Stream.concat(failureHandlers().stream(), Stream.of(handler)).toList();
    return copy;
  }

  /** Sends no reply if the job expires. */
  public Job withoutExpiryNotice() {
    return withProperty(Property.EXPIRY_NOTICE, false);
  }

  /**
   * If the job succeeds after its caller has stopped waiting, sends its result to this queue as a
   * new job.
   */
  public Job withLateNoticeTo(String queue) {
    return withProperty(Property.LATE_NOTICE_TO, queue);
  }

  /**
   * A searchable value, which selectors can test: a string, boolean or primitive number. It
   * replaces an earlier value, except that {@link Property#AFTER} accumulates.
   */
  public Job withProperty(String name, Object value) {
    if (!PROPERTY_TYPES.contains(value.getClass())) {
      throw WaybillException.invalid(
              "a %s cannot be a property; use a string, boolean or number",
              value.getClass().getName())
          .inField(name);
    }
    Job copy = copy();
    copy.properties = new LinkedHashMap<>(properties);
    copy.properties.merge(
        Property.requireValidName(name),
        value,
        (previous, next) -> name.strip().equals(Property.AFTER) ? previous + "," + next : next);
    copy.isUniqueKeyExplicit &= !name.strip().equals(Property.UNIQUE_KEY);
    copy.isDebounceExplicit &= !name.strip().equals(Property.DEBOUNCE);
    return copy;
  }

  // A remote caller controls the stream, and could add a reply address or an internal property.
  private Object readResolve() {
    Job job = copy();
    job.properties = new LinkedHashMap<>(properties);
    job.properties.keySet().forEach(Property::requireValidName);
    return job;
  }

  private Job copy() {
    var copy = new Job(queue, action, body);
    copy.priority = priority;
    copy.delay = delay;
    copy.runAt = runAt;
    copy.timeToLive = timeToLive;
    copy.correlationId = correlationId;
    copy.orderKey = orderKey;
    copy.properties = properties;
    copy.failureHandlers = failureHandlers;
    copy.isUniqueKeyExplicit = isUniqueKeyExplicit;
    copy.isDebounceExplicit = isDebounceExplicit;
    return copy;
  }

  /** The queue or topic. */
  public String queue() {
    return queue;
  }

  /** The action, or an empty string. */
  public String action() {
    return action;
  }

  /** The body. */
  public Body body() {
    return body;
  }

  /** From 0 to 9. */
  public int priority() {
    return priority;
  }

  /** The earliest start of a job sent at the given time. */
  public Instant dueAt(Instant sent) {
    return runAt == null ? sent.plus(delay) : runAt;
  }

  /** Null if the job never expires. */
  public @Nullable Duration timeToLive() {
    return timeToLive;
  }

  /** The sender's own reference. */
  public @Nullable String correlationId() {
    return correlationId;
  }

  /** The key whose jobs run in order. */
  public @Nullable String orderKey() {
    return orderKey;
  }

  /** The sender's properties, with those of {@link Property} among them. */
  public Map<String, Object> properties() {
    return Collections.unmodifiableMap(properties);
  }

  /** The jobs that {@link #onFailure} added, in that order. */
  public List<Job> failureHandlers() {
    return failureHandlers == null ? List.of() : failureHandlers;
  }
}
