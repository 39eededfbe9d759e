package io.waybill;

import io.waybill.internal.text.Strings;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's state and history.
 *
 * @param run 0, plus one for each manual retry
 * @param dueAt when a scheduled or retrying job may start
 * @param duration how long the latest attempt ran
 * @param error why the latest attempt failed, or why the job was cancelled
 * @param parent the job whose worker sent this one, or that this one is an edited copy of
 * @param publication the id that {@link Waybill#publish} returned, for a subscription's job
 * @param late whether it finished after its caller had stopped waiting
 * @param log the worker's log lines, and operators' actions
 */
public record JobRecord(
    JobId id,
    String queue,
    String action,
    JobState state,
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
    @Nullable Duration duration,
    int run,
    List<AttemptRecord> attempts,
    @Nullable String error,
    @Nullable Progress progress,
    List<LogLine> log,
    @Nullable JobId parent,
    @Nullable JobId publication,
    boolean late,
    boolean dismissed)
    implements Serializable {

  /** A body's metadata. */
  public record Content(Body.Kind kind, @Nullable String contentType, long size)
      implements Serializable {}

  /**
   * One attempt; its duration is null while it runs. The node is a server or an external consumer.
   */
  public record AttemptRecord(
      int run,
      int number,
      String node,
      Instant startedAt,
      @Nullable Duration duration,
      @Nullable Failure error)
      implements Serializable {}

  /** The latest progress report of a running job. */
  public record Progress(int percent, String status) implements Serializable {
    /**
     * Clamps {@code percent} and truncates {@code status}, since an invalid report must not fail
     * the job.
     */
    public static Progress of(int percent, String status) {
      return new Progress(
          Math.clamp(percent, 0, 100), Strings.truncate(status, Limits.LINE_LENGTH));
    }
  }

  /** One line of a job's log. */
  public record LogLine(Instant at, String text) implements Serializable {}
}
