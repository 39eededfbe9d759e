package io.waybill.broker.command;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.JobId;
import io.waybill.WaybillException;
import java.util.LinkedHashMap;

/**
 * Knows which jobs certainly have no steps, so that their first attempt need not read the history.
 * A delivery count cannot tell: it is not persisted, and a released delivery does not count.
 */
final class FirstStepRegistry {
  private final int capacity;

  // The monitor makes a claim atomic. It is a leaf lock.
  @GuardedBy("this")
  private final LinkedHashMap<JobId, Long> sequencesByJob = new LinkedHashMap<>();

  /** Every claimed job with a higher sequence is in {@link #sequencesByJob}. */
  @GuardedBy("this")
  private long completeAfterSequence = Long.MAX_VALUE;

  FirstStepRegistry(int capacity) {
    this.capacity = capacity;
  }

  /** Call when the broker becomes active: until then, another broker may deliver its jobs. */
  synchronized void activate(long lastMessageId) {
    completeAfterSequence = lastMessageId;
  }

  /** Throws unless this is certainly the first claim for the job. */
  synchronized void claimFirstStep(JobId id, long sequence) {
    if (sequence <= completeAfterSequence || sequencesByJob.putIfAbsent(id, sequence) != null) {
      throw WaybillException.conflict("Job %s may have steps from an earlier delivery", id);
    }
    if (sequencesByJob.size() > capacity) {
      completeAfterSequence =
          Math.max(completeAfterSequence, sequencesByJob.pollFirstEntry().getValue());
    }
  }
}
