package io.waybill.server.history.store;

import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Right;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import java.util.EnumMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A job group in the history, with its non-zero member counts. */
public record StoredJobGroup(
    JobId id, String submitter, long createdAt, long version, boolean sealed, List<Count> counts) {

  /** The number of members that share these values. */
  public record Count(
      String queue, String submitter, JobState state, boolean dismissed, long jobCount) {}

  /**
   * Whether the group is sealed and the history has no unfinished member. The ledger may still hold
   * the send of one; see {@link #isFinishedSince}.
   */
  public boolean appearsFinished() {
    return sealed && countUnfinished() == 0;
  }

  /**
   * Whether the group has finished, given its state before a ledger flush. A member's sends commit
   * no later than its completion, so the flush would have added them and changed the version.
   */
  public boolean isFinishedSince(@Nullable StoredJobGroup beforeFlush) {
    return appearsFinished() && beforeFlush != null && beforeFlush.version == version;
  }

  public long countUnfinished() {
    return counts.stream()
        .filter(count -> !count.state.isFinished())
        .mapToLong(Count::jobCount)
        .sum();
  }

  public Set<String> getQueues() {
    return counts.stream().map(Count::queue).collect(Collectors.toSet());
  }

  /** Its submitter may see it, and so may a caller that may see every member. */
  public boolean isVisibleTo(Caller caller) {
    return caller.canTrackJobsOf(submitter)
        || caller.hasRightOnAll(Right.VIEW)
        || (!counts.isEmpty()
            && counts.stream().allMatch(count -> caller.canSeeJobs(count.queue, count.submitter)));
  }

  public DependencyPolicy.Status toStatus(boolean finished) {
    return new DependencyPolicy.Status(
        true,
        finished,
        counts.stream().map(Count::state).collect(Collectors.toSet()),
        counts.stream().anyMatch(Count::dismissed));
  }

  public JobGroup toJobGroup(boolean finished) {
    var countsByState = new EnumMap<JobState, Long>(JobState.class);
    for (JobState state : JobState.values()) {
      countsByState.put(state, 0L);
    }
    counts.forEach(count -> countsByState.merge(count.state, count.jobCount, Long::sum));
    return new JobGroup(
        id,
        SubmitterIds.getName(submitter),
        HybridClock.toInstant(createdAt),
        sealed,
        finished,
        countsByState,
        counts.stream().filter(Count::dismissed).mapToLong(Count::jobCount).sum());
  }
}
