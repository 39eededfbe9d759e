package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobRecord;
import io.waybill.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link JobRecord} as HTTP clients see it. */
@Schema(name = "Job")
public record JobJson(
    String id,
    String queue,
    String action,
    String state,
    String submitter,
    @Nullable String correlationId,
    @Nullable String label,
    @Nullable String orderKey,
    @Nullable String replyTo,
    int priority,
    Map<String, Object> properties,
    Content body,
    Content result,
    Instant submittedAt,
    @Nullable Instant dueAt,
    @Nullable Instant expiresAt,
    @Nullable Instant startedAt,
    @Nullable Instant finishedAt,
    @Nullable Double durationMs,
    int run,
    List<Attempt> attempts,
    @Nullable String error,
    JobRecord.@Nullable Progress progress,
    List<JobRecord.LogLine> log,
    @Nullable String parent,
    @Nullable String publication,
    boolean late,
    boolean dismissed) {

  /** A body's metadata. */
  public record Content(String kind, @Nullable String contentType, long size) {
    static Content of(Body.Kind kind, @Nullable String contentType, long size) {
      return new Content(kind.name().toLowerCase(Locale.ROOT), contentType, size);
    }
  }

  /** One attempt of the job. */
  public record Attempt(
      int run,
      int number,
      String node,
      Instant startedAt,
      @Nullable Double durationMs,
      @Nullable Failure error) {}

  /** The record's fields, with ids and states as text and durations in milliseconds. */
  public static JobJson of(JobRecord job) {
    return new JobJson(
        job.id().toString(),
        job.queue(),
        job.action(),
        job.state().toString(),
        job.submitter(),
        job.correlationId(),
        job.label(),
        job.orderKey(),
        job.replyTo(),
        job.priority(),
        toJsonProperties(job.properties()),
        Content.of(job.body().kind(), job.body().contentType(), job.body().size()),
        Content.of(job.result().kind(), job.result().contentType(), job.result().size()),
        job.submittedAt(),
        job.dueAt(),
        job.expiresAt(),
        job.startedAt(),
        job.finishedAt(),
        toMillis(job.duration()),
        job.run(),
        job.attempts().stream().map(JobJson::toAttempt).toList(),
        job.error(),
        job.progress(),
        job.log(),
        Objects.toString(job.parent(), null),
        Objects.toString(job.publication(), null),
        job.late(),
        job.dismissed());
  }

  /**
   * Returns the properties with non-finite numbers, which JSON cannot represent, converted to
   * strings.
   */
  public static Map<String, Object> toJsonProperties(Map<String, Object> properties) {
    var values = new TreeMap<>(properties);
    values.replaceAll((name, value) ->
        value instanceof Number number && !Double.isFinite(number.doubleValue())
            ? value.toString()
            : value);
    return values;
  }

  /** A count for every state, by the state's name. */
  public static Map<String, Long> toJsonCounts(Map<JobState, Long> counts) {
    var countsByName = new LinkedHashMap<String, Long>();
    for (JobState state : JobState.values()) {
      countsByName.put(state.toString(), counts.getOrDefault(state, 0L));
    }
    return countsByName;
  }

  private static Attempt toAttempt(JobRecord.AttemptRecord attempt) {
    return new Attempt(
        attempt.run(),
        attempt.number(),
        attempt.node(),
        attempt.startedAt(),
        toMillis(attempt.duration()),
        attempt.error());
  }

  /** Converts a duration to fractional milliseconds. */
  public static @Nullable Double toMillis(@Nullable Duration duration) {
    return duration == null ? null : duration.toNanos() / 1e6;
  }
}
