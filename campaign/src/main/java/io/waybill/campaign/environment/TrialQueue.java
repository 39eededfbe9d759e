package io.waybill.campaign.environment;

import static io.waybill.campaign.check.DeliveryGuarantee.AT_LEAST_ONCE;
import static io.waybill.campaign.check.DeliveryGuarantee.AT_MOST_ONCE;
import static io.waybill.campaign.check.DeliveryGuarantee.EXACTLY_ONCE;

import io.waybill.campaign.app.NumberedJobs;
import io.waybill.campaign.app.WorkflowWorker;
import io.waybill.campaign.check.DeliveryGuarantee;

/** The queues of a trial, with the bounds on repeats that docs/reliability.md guarantees. */
public enum TrialQueue {
  QUICK("quick", AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),
  ORDERED("quick-ordered", AT_LEAST_ONCE, RepeatLimit.QUICK, "", "orderKeys=1"),
  SLOW("slow", AT_LEAST_ONCE, RepeatLimit.SLOW, "", ""),
  ONCE("slow-once", AT_MOST_ONCE, 0, Settings.NEVER_REPEAT, ""),
  BOOKING("booking", EXACTLY_ONCE, 0, Settings.MANY_RETRIES, ""),
  RECEIPTS("quick-receipts", "booking", AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),
  LEFT("quick-left@news", TrialQueue.TOPIC, AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),
  RIGHT("quick-right@news", TrialQueue.TOPIC, AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),

  DELAYED("quick-delayed", AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),
  RETRYING("quick-retrying", AT_LEAST_ONCE, RepeatLimit.QUICK, Settings.RETRY_DELAY, ""),
  KEYED("quick-keyed", AT_LEAST_ONCE, RepeatLimit.QUICK, Settings.RETRY_DELAY, Rules.ORDER_KEYS),
  FAIR(
      "slow-fair",
      AT_LEAST_ONCE,
      RepeatLimit.SLOW,
      "\"concurrencyPerKey\": 1",
      "fairnessKeys=" + NumberedJobs.KEY_COUNT),
  NO_WORKER("quick-no-worker", AT_LEAST_ONCE, RepeatLimit.QUICK, "", ""),

  PULL_ORDERED(
      "pull-ordered",
      AT_LEAST_ONCE,
      RepeatLimit.PULL,
      Settings.PULL + Settings.MANY_RETRIES,
      Rules.ORDER_KEYS),
  PULL_ONCE("pull-once", AT_MOST_ONCE, 0, Settings.PULL + Settings.NEVER_REPEAT, Rules.ORDER_KEYS),

  WORKFLOW(
      "workflow",
      "workflow",
      "steps=" + WorkflowWorker.STEPS + " failurePeriod=" + WorkflowWorker.FAILURE_PERIOD),
  SIGNALS("workflow-signals", "workflow", ""),
  CHILDREN("workflow-children", "workflow", ""),
  /** The handlers that the workflow's sender registers. */
  HANDLERS("workflow-handlers", "workflow", Rules.HANDLER),
  /** The handlers that the workflow registers. */
  COMPENSATIONS("workflow-compensations", "workflow", Rules.HANDLER),
  MEMBERS(NumberedJobs.MEMBER_QUEUE, AT_LEAST_ONCE, RepeatLimit.SLOW, "", ""),
  JOINS(NumberedJobs.JOIN_QUEUE, NumberedJobs.MEMBER_QUEUE, "join=true");

  public static final String TOPIC = "news";

  private static final class RepeatLimit {
    static final int SLOTS = 8;
    static final int SLOW = SLOTS;
    static final int QUICK = 512 + 2 * SLOTS;
    // One job for each consumer.
    static final int PULL = 2;
  }

  private static final class Settings {
    // The retries must outlast an outage of the application's database.
    static final String MANY_RETRIES = "\"maxAttempts\": 1000, \"maxRetryDelay\": \"4s\"";
    static final String NEVER_REPEAT = "\"neverRepeat\": true";
    static final String PULL = "\"pull\": true, ";
    static final String RETRY_DELAY =
        "\"retryDelay\": \"" + NumberedJobs.RETRY_DELAY_MILLIS + "ms\"";
  }

  private static final class Rules {
    static final String ORDER_KEYS = "orderKeys=" + NumberedJobs.KEY_COUNT;
    static final String HANDLER = "handlerPeriod=" + WorkflowWorker.FAILURE_PERIOD;
  }

  public final String queue;
  final String source;
  final DeliveryGuarantee guarantee;
  final int repeatsPerCrash;
  final String settings;
  final String rules;

  /** A queue that is its own source. */
  TrialQueue(
      String queue,
      DeliveryGuarantee guarantee,
      int repeatsPerCrash,
      String settings,
      String rules) {
    this(queue, queue, guarantee, repeatsPerCrash, settings, rules);
  }

  /** A queue of the transactional workflow worker. */
  TrialQueue(String queue, String source, String rules) {
    this(queue, source, EXACTLY_ONCE, 0, Settings.MANY_RETRIES, rules);
  }

  TrialQueue(
      String queue,
      String source,
      DeliveryGuarantee guarantee,
      int repeatsPerCrash,
      String settings,
      String rules) {
    this.queue = queue;
    this.source = source;
    this.guarantee = guarantee;
    this.repeatsPerCrash = repeatsPerCrash;
    this.settings = "{" + settings + "}";
    this.rules = rules;
  }
}
