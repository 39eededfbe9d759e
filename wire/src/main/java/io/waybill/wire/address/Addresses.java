package io.waybill.wire.address;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Defines the broker's address and queue names, and maps them to Waybill's names. */
public final class Addresses {
  /** The prefix of every internal address. */
  public static final String INTERNAL_PREFIX = "waybill.";

  /** Events waiting to be written to the history. */
  public static final String LEDGER = INTERNAL_PREFIX + "ledger";

  /** Events that the ledger writer has deferred, so that they delay no others. */
  public static final String LEDGER_BACKLOG = INTERNAL_PREFIX + "ledger-backlog";

  /** The address for the ledger writer's send intervals. It has no queue. */
  public static final String THROTTLE = INTERNAL_PREFIX + "throttle";

  /** Sends that need the database before they can be queued. */
  public static final String INTAKE = INTERNAL_PREFIX + "intake";

  /** Jobs that left their queue unprocessed: expired, recalled, or rejected by a consumer. */
  public static final String RETURNS = INTERNAL_PREFIX + "returns";

  /** Signals from JMS and STOMP clients, which wait to be checked against the history. */
  public static final String SIGNALS = INTERNAL_PREFIX + "signals";

  /** Entries waiting to be written to the audit trail. */
  public static final String AUDIT = INTERNAL_PREFIX + "audit";

  /** The address for {@link BrokerCommand}s. It has no queue. */
  public static final String CONTROL = INTERNAL_PREFIX + "control";

  /** A queue that exists only while the plugin is loaded. */
  public static final String PLUGIN = INTERNAL_PREFIX + "plugin";

  /** The address for broadcasts and requests between the nodes of a cluster. */
  public static final String NOTICES = INTERNAL_PREFIX + "notices";

  /** The prefix of each server's reply address. */
  public static final String REPLY_PREFIX = INTERNAL_PREFIX + "reply.";

  public static final String QUEUE_PREFIX = "jms.queue.waybill.";
  public static final String TOPIC_PREFIX = "jms.topic.waybill.";

  // Marks a durable subscription that a JMS or STOMP client created with its own name.
  private static final String ADOPTED_PREFIX = "~";
  private static final String FQQN_SEPARATOR = "::";

  private static final Set<String> INTERNAL_ADDRESSES =
      Set.of(
          LEDGER,
          LEDGER_BACKLOG,
          THROTTLE,
          INTAKE,
          RETURNS,
          SIGNALS,
          AUDIT,
          CONTROL,
          PLUGIN,
          NOTICES);
  private static final Pattern CLIENT_PREFIX =
      Pattern.compile(
          "(?:jms\\.(?:temp)?(?:queue|topic)\\.){1,3}(?=jms\\.(?:queue|topic)\\.waybill\\.)");

  private Addresses() {}

  /**
   * Whether Waybill itself uses the address, which {@link #INTERNAL_PREFIX} alone does not imply.
   */
  public static boolean isInternal(String address) {
    return INTERNAL_ADDRESSES.contains(address) || address.startsWith(REPLY_PREFIX);
  }

  /**
   * Removes the {@code jms.queue.} or {@code jms.topic.} that WildFly's connection factories put in
   * front of a job address. Any other address is returned as it is.
   */
  public static String removeClientPrefix(String address) {
    if (!address.startsWith("jms.") || isJobAddress(address)) {
      return address;
    }
    Matcher prefix = CLIENT_PREFIX.matcher(address);
    return prefix.lookingAt() ? address.substring(prefix.end()) : address;
  }

  /** The queue, topic or subscription at a job address, which may be {@code ADDRESS::QUEUE}. */
  public static String getJobDestinationName(String address) {
    int qualifierIndex = address.indexOf(FQQN_SEPARATOR);
    return qualifierIndex < 0
        ? address.substring(
            (address.startsWith(TOPIC_PREFIX) ? TOPIC_PREFIX : QUEUE_PREFIX).length())
        : toQueueName(address, address.substring(qualifierIndex + FQQN_SEPARATOR.length()));
  }

  /** Whether sends to the address are jobs. */
  public static boolean isJobAddress(String address) {
    return address.startsWith(QUEUE_PREFIX) || address.startsWith(TOPIC_PREFIX);
  }

  public static String ofTopic(String topic) {
    return TOPIC_PREFIX + topic;
  }

  /** The topic of a subscription, or null for a plain queue. */
  public static @Nullable String findTopic(String queue) {
    int separatorIndex = queue.lastIndexOf('@');
    return separatorIndex < 0 ? null : queue.substring(separatorIndex + 1);
  }

  public static boolean isAdopted(String queue) {
    return queue.startsWith(ADOPTED_PREFIX);
  }

  /** The address that a queue or subscription is bound to. */
  public static String getBoundAddress(String queue) {
    String topic = findTopic(queue);
    return topic == null ? QUEUE_PREFIX + queue : ofTopic(topic);
  }

  /** The broker's name for a queue or subscription. */
  public static String toBrokerQueueName(String queue) {
    if (isAdopted(queue)) {
      return queue.substring(ADOPTED_PREFIX.length(), queue.lastIndexOf('@'));
    }
    return findTopic(queue) == null ? QUEUE_PREFIX + queue : queue;
  }

  /** Returns the address that routes to this queue or subscription only. */
  public static String ofQueue(String queue) {
    return findTopic(queue) == null
        ? QUEUE_PREFIX + queue
        : getBoundAddress(queue) + FQQN_SEPARATOR + toBrokerQueueName(queue);
  }

  /** The inverse of {@link #getBoundAddress} and {@link #toBrokerQueueName}. */
  public static String toQueueName(String address, String brokerQueue) {
    String bareAddress = stripQueueName(address);
    if (bareAddress.startsWith(QUEUE_PREFIX)) {
      return bareAddress.substring(QUEUE_PREFIX.length());
    }
    String suffix = "@" + bareAddress.substring(TOPIC_PREFIX.length());
    return brokerQueue.endsWith(suffix) ? brokerQueue : ADOPTED_PREFIX + brokerQueue + suffix;
  }

  /** Returns the address without the queue part of a fully qualified name. */
  public static String stripQueueName(String address) {
    int end = address.indexOf(FQQN_SEPARATOR);
    return end < 0 ? address : address.substring(0, end);
  }

  /** Whether a reply address may be a client's own queue that outlives its connection. */
  public static boolean isPersistentReplyAddress(String replyTo) {
    String address = ofReplyTo(replyTo);
    return (replyTo.startsWith("queue://") || !replyTo.contains("://"))
        && !address.startsWith("jms.temp")
        && !address.startsWith(INTERNAL_PREFIX)
        && !address.contains(FQQN_SEPARATOR)
        && !isJobAddress(address);
  }

  /** The address in a {@code JMSReplyTo}, which the JMS client writes as {@code queue://NAME}. */
  public static String ofReplyTo(String replyTo) {
    int schemeEnd = replyTo.indexOf("://");
    return removeClientPrefix((schemeEnd < 0 ? replyTo : replyTo.substring(schemeEnd + 3)).strip());
  }
}
