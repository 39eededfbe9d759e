package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a bulk operation. {@code total} is always {@code done + skipped + remaining()}.
 *
 * @param selection a description of the query or id list that selected the jobs
 * @param done jobs that it has processed
 * @param skipped jobs that had changed since the preview, or that it does not apply to
 * @param succeeded retried jobs that succeeded with no failed attempt
 * @param failedAgain retried jobs that had a failed attempt, or ended in another state
 * @param note why it is held or waiting, or who stopped it
 */
public record BulkOperation(
    UUID id,
    Kind kind,
    State state,
    String selection,
    @Nullable String moveTo,
    String operator,
    Instant createdAt,
    int total,
    int done,
    int skipped,
    int succeeded,
    int failedAgain,
    int tryFirst,
    int perSecond,
    @Nullable String note)
    implements Serializable {

  /** The number of jobs that it has not processed yet. */
  public int remaining() {
    return total - done - skipped;
  }

  /** The operation that is applied to each job. */
  public enum Kind {
    /** Runs finished jobs again. */
    RETRY,
    /** Cancels jobs that have not started, and asks running ones to stop. */
    CANCEL,
    /** Moves jobs that have not started. */
    MOVE,
    /** Marks failures as resolved. */
    DISMISS,
    /** Cancels jobs that have not started. Running jobs are not affected. */
    PURGE,
    /** Makes scheduled and retrying jobs due. */
    RUN_NOW;

    /** Parses a kind, ignoring case and word separators. */
    public static Kind parse(String text) {
      String compactText = text.replaceAll("[\\s_-]", "");
      return Arrays.stream(values())
          .filter(kind -> kind.name().replace("_", "").equalsIgnoreCase(compactText))
          .findFirst()
          .orElseThrow(() ->
              WaybillException.invalid(
                  "\"%s\" is not a bulk operation; use one of %s",
                  text, Arrays.toString(values())));
    }

    /** Whether it can be applied to a job in this state. */
    public boolean appliesTo(JobState state) {
      return switch (this) {
        case RETRY -> state.isFinished();
        case CANCEL -> !state.isFinished();
        case MOVE, PURGE -> !state.isFinished() && state != JobState.RUNNING;
        case DISMISS -> state == JobState.FAILED || state == JobState.INTERRUPTED;
        case RUN_NOW -> state == JobState.SCHEDULED || state == JobState.RETRYING;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The state of an operation. */
  public enum State {
    /** The set of jobs is fixed, and the operation is not confirmed. */
    PREVIEW,
    /** In progress. */
    RUNNING,
    /** Waiting for a release, after a trial run or because retried jobs failed again. */
    HELD,
    /** Ended by an operator. */
    STOPPED,
    /** Every job has been processed or skipped. */
    DONE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
