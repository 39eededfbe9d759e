package io.waybill.campaign.app;

import io.waybill.Job;
import java.time.Instant;

/** Creates the jobs that are sent through the facade. A job's queue and number set its options. */
public final class NumberedJobs {
  /** The number of order keys or fairness keys on a queue that has them. */
  public static final int KEY_COUNT = 4;

  /** The {@code retryDelay} of the queues whose jobs fail on their first attempt. */
  public static final int RETRY_DELAY_MILLIS = 1000;

  /** Each send to this queue is a job group. */
  public static final String MEMBER_QUEUE = "slow-members";

  /** Gets one job for each group, which waits for the group. */
  public static final String JOIN_QUEUE = "workflow-joins";

  /** A property: the epoch milliseconds before which the job must not run. */
  static final String DUE_AT = "dueAt";

  /** A property: the job's first attempt throws. */
  static final String FAIL_ONCE = "failOnce";

  private static final int MAX_DELAY_MILLIS = 3000;
  // Jitter shortens a retry delay by up to a quarter.
  private static final int MIN_RETRY_DELAY_MILLIS = RETRY_DELAY_MILLIS * 3 / 4;

  private NumberedJobs() {}

  static Job createJob(String queue, int number) {
    String action = queue.equals("quick-no-worker") && number % 2 == 0 ? "optional" : "work";
    Job job =
        Job.of(queue, action, Payloads.createBody(number))
            .withCorrelationId(Integer.toString(number));
    String key = "key-" + number % KEY_COUNT;
    long now = System.currentTimeMillis();
    return switch (queue) {
      case "quick-delayed" -> {
        long dueAt = now + number * 61L % MAX_DELAY_MILLIS;
        yield job.withRunAt(Instant.ofEpochMilli(dueAt)).withProperty(DUE_AT, dueAt);
      }
      case "quick-retrying" ->
          job.withProperty(FAIL_ONCE, true).withProperty(DUE_AT, now + MIN_RETRY_DELAY_MILLIS);
      case "quick-keyed", "pull-ordered", "pull-once" ->
          job.withOrderKey(key).withPriority(number % 9).withProperty(FAIL_ONCE, number % 101 == 0);
      case "slow-fair" -> job.withFairnessKey(key);
      case MEMBER_QUEUE -> job.withProperty(FAIL_ONCE, number % 11 == 0);
      case "workflow" -> job.onFailure(createJob("workflow-handlers", number));
      default -> job;
    };
  }
}
