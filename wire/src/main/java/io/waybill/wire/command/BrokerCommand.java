package io.waybill.wire.command;

import io.waybill.JobId;
import java.util.List;
import java.util.Map;

/**
 * A command from the application to the broker plugin. Commands are never persisted. {@link
 * BrokerCommandCodec} defines the wire format.
 */
public sealed interface BrokerCommand {
  /**
   * Acknowledges another session's messages in the sender's transaction. A consumer can then keep
   * fetching while any thread commits, and a rollback does not affect the jobs that are still
   * running.
   */
  record Acknowledge(String session, List<Long> messageIds) implements BrokerCommand {}

  /**
   * Returns unstarted messages to their original queue positions, and revokes the consumer's
   * credit.
   */
  record Release(String session, List<Long> messageIds) implements BrokerCommand {}

  /** Moves the jobs to the returns queue: now if they wait, and otherwise when they next do. */
  record Recall(String queue, List<JobId> jobIds) implements BrokerCommand {}

  /** Makes a scheduled or retrying job due now. Fails with a conflict for any other job. */
  record RunNow(String queue, JobId jobId, String operator) implements BrokerCommand {}

  /** Creates or updates a queue or subscription; {@code settings} are in their text form. */
  record DeclareQueue(String queue, String selector, boolean paused, Map<String, String> settings)
      implements BrokerCommand {}

  /**
   * Precedes the first step of an attempt. Fails with a conflict unless it is certain that no
   * earlier attempt of the job has had a step.
   *
   * @param sequence the id of the job's first message
   */
  record ClaimFirstStep(JobId jobId, long sequence) implements BrokerCommand {}

  /**
   * Fails the sender's transaction if the session's consumer has closed, since another node may
   * then be running its jobs.
   */
  record VerifyConsumer(String session) implements BrokerCommand {}

  /** A send with a scoped unique key, and the id of its job if that key is free. */
  record UniqueSend(String uniqueKey, JobId newId) {}

  /** Requests that each send's {@link UniqueJob} be sent to {@code replyTo}. */
  record ResolveUniqueKeys(String queue, List<UniqueSend> sends, String replyTo)
      implements BrokerCommand {}

  /** Requests that the job's {@link WaitStatus} be sent to {@code replyTo}. */
  record DescribeWait(String queue, JobId jobId, String replyTo) implements BrokerCommand {}

  /**
   * Cancels waiting jobs of a queue that is about to be deleted, for a few seconds. The response is
   * whether any remain.
   */
  record EmptyQueue(String queue, String replyTo) implements BrokerCommand {}

  record DropQueue(String queue) implements BrokerCommand {}

  record DeclareTopic(String topic) implements BrokerCommand {}

  record DropTopic(String topic) implements BrokerCommand {}

  /** Requests that the {@link BrokerMetrics} be sent to {@code replyTo}. */
  record Report(String replyTo) implements BrokerCommand {}

  /** Requests that the list of {@link ClientConnectionInfo} be sent to {@code replyTo}. */
  record ListClients(String replyTo) implements BrokerCommand {}

  /** Gives the broker the account snapshot, as encoded by {@code AccountSnapshotCodec}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  record ApplyAccountSnapshot(byte[] encodedSnapshot) implements BrokerCommand {}
}
