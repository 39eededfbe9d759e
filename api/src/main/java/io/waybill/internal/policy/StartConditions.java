package io.waybill.internal.policy;

import org.jspecify.annotations.Nullable;

/**
 * The input of {@link StartPolicy}. A delivery path sets the conditions that it can observe.
 *
 * @param controlRequest the pending cancel or move request for this run of the job
 * @param bodyError why the body could not be decoded
 * @param expired whether the job's time to live has passed
 * @param queueDeleted whether the job's queue no longer exists
 * @param batchItem whether the job is on a batch queue and is not itself a batch
 * @param crashLimitReached whether the JVM has died during each of the job's allowed starts
 */
public record StartConditions(
    @Nullable ControlRequest controlRequest,
    @Nullable String bodyError,
    boolean expired,
    boolean queueDeleted,
    boolean batchItem,
    boolean crashLimitReached) {

  /** The conditions that every delivery path observes. */
  public static StartConditions of(@Nullable ControlRequest controlRequest, boolean expired) {
    return new StartConditions(controlRequest, null, expired, false, false, false);
  }

  /** A copy with {@link #bodyError} set. */
  public StartConditions withBodyError(@Nullable String bodyError) {
    return new StartConditions(
        controlRequest, bodyError, expired, queueDeleted, batchItem, crashLimitReached);
  }

  /** A copy with {@link #queueDeleted} set. */
  public StartConditions withQueueDeleted(boolean queueDeleted) {
    return new StartConditions(
        controlRequest, bodyError, expired, queueDeleted, batchItem, crashLimitReached);
  }

  /** A copy with {@link #batchItem} set. */
  public StartConditions withBatchItem(boolean batchItem) {
    return new StartConditions(
        controlRequest, bodyError, expired, queueDeleted, batchItem, crashLimitReached);
  }

  /** A copy with {@link #crashLimitReached} set. */
  public StartConditions withCrashLimitReached(boolean crashLimitReached) {
    return new StartConditions(
        controlRequest, bodyError, expired, queueDeleted, batchItem, crashLimitReached);
  }
}
