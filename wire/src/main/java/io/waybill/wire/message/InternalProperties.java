package io.waybill.wire.message;

import io.waybill.Property;
import org.apache.activemq.artemis.api.core.SimpleString;

/**
 * The message properties that Waybill sets, except those of {@link SendStageCodec}. The plugin
 * removes both from external sends.
 */
public final class InternalProperties {
  public static final String PREFIX = "waybill";

  /** The session metadata key by which the application identifies itself to the plugin. */
  public static final String TRUSTED_SESSION = "waybill.application";

  public static final SimpleString ID = SimpleString.of(Property.JOB_ID);
  public static final SimpleString ACTION = SimpleString.of(Property.ACTION);

  /** The action in lower case, if that differs, since selectors are case-sensitive. */
  public static final SimpleString ACTION_KEY = createPropertyName("Action");

  public static final SimpleString SUBMITTER = createPropertyName("Submitter");

  /** The submitter ID, if it differs from the name in {@link #SUBMITTER}. */
  public static final SimpleString SUBMITTER_ID = createPropertyName("SubmitterId");

  /**
   * Present once the job is recorded in the ledger, so that requeueing it creates no second job.
   */
  public static final SimpleString RUN = createPropertyName("Run");

  public static final SimpleString ATTEMPT = createPropertyName("Attempt");

  /** The expiry time, which the broker clears when it moves a message. */
  public static final SimpleString EXPIRES = createPropertyName("Expires");

  /** The scheduled delivery time, while the message is in a queue that must ignore it. */
  public static final SimpleString DUE = createPropertyName("Due");

  public static final String PARENT = PREFIX + "Parent";
  public static final String PUBLICATION = PREFIX + "Publication";

  /** A reply whose consumer may reconnect for it, and which therefore needs a queue. */
  public static final SimpleString AWAITED = createPropertyName("Awaited");

  /** On a reply: the submitter ID of its job, the only user who may take it. */
  public static final SimpleString REPLY_FOR = createPropertyName("ReplyFor");

  /** In the returns queue: a {@link ReturnReason}. */
  public static final SimpleString RETURNED = createPropertyName("Returned");

  /** In the returns queue: the consumer that rejected the job. */
  public static final SimpleString CONSUMER = createPropertyName("Consumer");

  /** In the returns queue: a notice with the broker's start time, in epoch microseconds. */
  public static final SimpleString BROKER_STARTED_AT = createPropertyName("BrokerStartedAt");

  /** In the signals queue: the id of the job that the signal is for. */
  public static final SimpleString SIGNAL_TO = createPropertyName("SignalTo");

  /** In the ledger: an event whose body is the message body. */
  public static final SimpleString EVENT = createPropertyName("Event");

  /** A marker that follows earlier messages through the internal queues. */
  public static final SimpleString FLUSH = createPropertyName("Flush");

  /** On a requeued or held job: a timestamp later than all of its events so far. */
  public static final SimpleString CLOCK = createPropertyName("Clock");

  /** The job represents a batch. */
  public static final String BATCH = PREFIX + "Batch";

  /** The job's encoded {@link FailureHandlers}, which no consumer receives. */
  public static final String FAILURE_HANDLERS = PREFIX + "OnFailure";

  /** An encoded {@link HoldCondition.Await}, until the job is released. */
  public static final String AWAIT = PREFIX + "Await";

  /** The job's dependencies were met in this run, so a snooze or a move does not hold it again. */
  public static final String DEPENDENCIES_MET = PREFIX + "DependenciesMet";

  /** The id of the job's first message in its queue, once the scheduler has replaced that one. */
  public static final SimpleString SEQUENCE = createPropertyName("Sequence");

  /** A retry or a snoozed job, which still holds its order key. */
  public static final SimpleString RESUMED = createPropertyName("Resumed");

  /** The unique key, with its user's scope. */
  public static final SimpleString UNIQUE_KEY = createPropertyName("UniqueKey");

  /** A send with a unique key, of which the scheduler has yet to decide whether it is a job. */
  public static final SimpleString UNRECORDED = createPropertyName("Unrecorded");

  /** A send with a unique key, whose id is that of another send. */
  public static final SimpleString SHARED_ID = createPropertyName("SharedId");

  /** In the intake: the priority of a job that must stay in the order of its order key. */
  public static final SimpleString PRIORITY = createPropertyName("Priority");

  /** In the intake: the counter of the job's order key. */
  public static final SimpleString ORDER_COUNTER = createPropertyName("OrderCounter");

  private InternalProperties() {}

  static SimpleString createPropertyName(String name) {
    return SimpleString.of(PREFIX + name);
  }
}
