package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search of the history. All its filters must match; each matches a whole value, ignoring case.
 *
 * @param states empty for any state
 * @param from the earliest submission time, inclusive
 * @param until the latest submission time, exclusive
 */
public record JobQuery(
    Map<Field, String> filters,
    Set<JobState> states,
    @Nullable Instant from,
    @Nullable Instant until,
    boolean oldestFirst,
    @Nullable String cursor,
    int limit)
    implements Serializable {

  /** The 50 newest jobs. */
  public static final JobQuery ALL = new JobQuery(Map.of(), Set.of(), null, null, false, null, 50);

  /** The fields that a filter can match. */
  public enum Field {
    /** The queue or subscription. */
    QUEUE,
    /** The action. */
    ACTION,
    /** The sender. */
    SUBMITTER,
    /** The correlation ID. */
    CORRELATION_ID,
    /** The label. */
    LABEL,
    /** A property, as {@code name=value}. */
    PROPERTY,
    /** The id, the correlation ID, the label or any property's value. */
    ANY,
    /** The parent's id. */
    PARENT,
    /** The id that {@link Waybill#publish} returned. */
    PUBLICATION,
    /** The id of a cause of failure; it matches the failures that are not dismissed. */
    CAUSE,
    /** {@code batch} matches the jobs that represent a batch. */
    KIND,
    /** The id of the job's group. */
    GROUP,
    /** The id of a job or job group that the job depends on. */
    AFTER,
    /** The id of the job whose failure handler this job is. */
    FAILED_JOB
  }

  /** Rejects a limit outside 1 to {@link Limits#PAGE_SIZE}. */
  public JobQuery {
    if (limit < 1 || limit > Limits.PAGE_SIZE) {
      throw WaybillException.invalid("%d is not between 1 and %d", limit, Limits.PAGE_SIZE)
          .inField("limit");
    }
  }

  /** Adds a filter, unless the value is null or blank. */
  public JobQuery where(Field field, @Nullable String value) {
    if (value == null || value.isBlank()) {
      return this;
    }
    var newFilters = new EnumMap<Field, String>(Field.class);
    newFilters.putAll(filters);
    newFilters.put(field, value.strip());
    return new JobQuery(
        Collections.unmodifiableMap(newFilters), states, from, until, oldestFirst, cursor, limit);
  }

  /** Only jobs in one of these states. */
  public JobQuery in(Set<JobState> states) {
    return new JobQuery(filters, Set.copyOf(states), from, until, oldestFirst, cursor, limit);
  }

  /** Only jobs submitted in this time range; a null bound is open. */
  public JobQuery between(@Nullable Instant from, @Nullable Instant until) {
    return new JobQuery(filters, states, from, until, oldestFirst, cursor, limit);
  }

  /** In order of submission. */
  public JobQuery fromOldest() {
    return new JobQuery(filters, states, from, until, true, cursor, limit);
  }

  /** The page that a cursor points to, or the first. */
  public JobQuery page(@Nullable String cursor, int limit) {
    return new JobQuery(filters, states, from, until, oldestFirst, cursor, limit);
  }
}
