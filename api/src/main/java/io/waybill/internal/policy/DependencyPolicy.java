package io.waybill.internal.policy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import java.util.Set;

/** Decides whether a job or a job group has the outcome that a dependent job waits for. */
public final class DependencyPolicy {
  /**
   * The state of a job or a group.
   *
   * @param states the job's state, or the distinct states of the group's members
   * @param dismissed whether the job, or a member of the group, is a dismissed failure
   */
  public record Status(boolean isGroup, boolean finished, Set<JobState> states, boolean dismissed) {
    /** The status of a single job. */
    public static Status ofJob(JobState state, boolean dismissed) {
      return new Status(false, state.isFinished(), Set.of(state), dismissed);
    }

    /** Returns "job ID" or "job group ID". */
    public String formatName(JobId id) {
      return (isGroup ? "job group " : "job ") + id;
    }
  }

  /** The result for one dependency. */
  public sealed interface Decision {
    /** The dependency has the outcome. */
    record Met() implements Decision {}

    /** It is unfinished, or a manual retry may still make it succeed. */
    record Pending() implements Decision {}

    /** The dependent job is cancelled with {@code reason}. */
    record Unsatisfiable(String reason) implements Decision {}
  }

  private DependencyPolicy() {}

  /** Decides for the dependency {@code id}. */
  public static Decision decide(JobId id, Status status, Job.When when) {
    if (!status.finished) {
      return new Decision.Pending();
    }
    return switch (when) {
      case FINISHED -> new Decision.Met();
      case FAILED ->
          status.states.stream().anyMatch(DependencyPolicy::countsAsFailed)
              ? new Decision.Met()
              : new Decision.Unsatisfiable(
                  "It waited for a failure of %s, which finished without one"
                      .formatted(status.formatName(id)));
      case SUCCEEDED -> decideSuccess(id, status);
    };
  }

  /** Whether the state meets {@link Job.When#FAILED}, and sends a job's failure handlers. */
  public static boolean countsAsFailed(JobState state) {
    return state.isFailure() || state == JobState.EXPIRED;
  }

  private static Decision decideSuccess(JobId id, Status status) {
    // The reason's readers may have no right on the dependency, so it omits the exact state.
    boolean stopped =
        status.states.contains(JobState.CANCELLED) || status.states.contains(JobState.EXPIRED);
    if (stopped || status.dismissed) {
      return new Decision.Unsatisfiable(
          "It waited for %s, %s was %s"
              .formatted(
                  status.formatName(id),
                  status.isGroup ? "a member of which" : "which",
                  stopped ? "cancelled or expired" : "dismissed"));
    }
    return status.states.stream().anyMatch(JobState::isFailure)
        ? new Decision.Pending()
        : new Decision.Met();
  }
}
