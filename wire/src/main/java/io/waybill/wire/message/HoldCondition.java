package io.waybill.wire.message;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a job waits for while it is held in the database, outside the broker. */
public sealed interface HoldCondition {
  /** The ids whose change can meet the condition: jobs, job groups or signal keys. */
  List<JobId> getWatchedIds();

  /** The job is an item of a batch queue. */
  record Batch() implements HoldCondition {
    @Override
    public List<JobId> getWatchedIds() {
      return List.of();
    }
  }

  /** The sender's dependencies, which must be visible to it. */
  record Dependencies(List<JobId> ids, Job.When when) implements HoldCondition {
    @Override
    public List<JobId> getWatchedIds() {
      return ids;
    }
  }

  /**
   * A wait that Waybill sets, also on a job that has started. It never cancels the job. The job is
   * released with the attempt number and the headers that it was held with.
   */
  sealed interface Await extends HoldCondition {
    /** When the job is released regardless, in epoch milliseconds; 0 for never. */
    long timeoutAt();

    /** Returns headers with which a send or a requeue of the job holds it. */
    default Headers addTo(Headers headers) {
      var out = new Encoder().writeBoolean(this instanceof Signal).writeLong(timeoutAt());
      out.writeList(getWatchedIds(), id -> out.writeUuid(id.uuid()));
      return headers.withValue(
          InternalProperties.AWAIT, Base64.getEncoder().encodeToString(out.toBytes()));
    }
  }

  /** Until each of the jobs has finished in any state, or is not in the history. */
  record Completion(List<JobId> ids, long timeoutAt) implements Await {
    @Override
    public List<JobId> getWatchedIds() {
      return ids;
    }
  }

  /** Until the signal with this key is stored. */
  record Signal(UUID key, long timeoutAt) implements Await {
    @Override
    public List<JobId> getWatchedIds() {
      return List.of(new JobId(key));
    }
  }

  /** Returns the condition that the job itself carries, or null. {@link Batch} is its queue's. */
  static @Nullable HoldCondition find(JobMetadata job) {
    Headers headers = job.headers();
    if (headers.values().get(InternalProperties.AWAIT) instanceof String encoded) {
      var in = new Decoder(Base64.getDecoder().decode(encoded));
      boolean isSignal = in.readBoolean();
      long timeoutAt = in.readLong();
      List<JobId> ids = in.readList(() -> new JobId(in.readUuid()));
      return isSignal
          ? new Signal(ids.getFirst().uuid(), timeoutAt)
          : new Completion(ids, timeoutAt);
    }
    if (job.attempt() > 1 || headers.values().containsKey(InternalProperties.DEPENDENCIES_MET)) {
      return null;
    }
    List<JobId> ids = headers.dependencyIds();
    return ids.isEmpty()
        ? null
        : new Dependencies(ids, WorkflowProperties.getWhen(headers.values()));
  }

  /** Returns the job as it is released, for which {@link #find} returns null. */
  static JobMetadata markMet(JobMetadata job) {
    Headers headers = job.headers().withoutValue(InternalProperties.AWAIT);
    return job.withHeaders(
        headers.dependencyIds().isEmpty()
            ? headers
            : headers.withValue(InternalProperties.DEPENDENCIES_MET, true));
  }
}
