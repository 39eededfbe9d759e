package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import java.util.Map;

/**
 * The state of a job group.
 *
 * @param submitter the user or application that created it
 * @param sealed whether its sender has sent all its jobs; a running member may still add more
 * @param finished whether it is sealed and every member has finished
 * @param counts the exact number of members in each state, including those that retention deleted
 * @param dismissed how many of the failed and interrupted members were dismissed
 */
public record JobGroup(
    JobId id,
    String submitter,
    Instant createdAt,
    boolean sealed,
    boolean finished,
    Map<JobState, Long> counts,
    long dismissed)
    implements Serializable {
  /** The number of members. */
  public long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
