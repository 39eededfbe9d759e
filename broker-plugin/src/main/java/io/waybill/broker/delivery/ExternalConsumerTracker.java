package io.waybill.broker.delivery;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.broker.artemis.ConsumerInternals;
import io.waybill.broker.artemis.HookRunner;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.queue.JobQueue;
import io.waybill.broker.queue.RedeliveryPolicy;
import io.waybill.broker.stomp.StompMessageConverter;
import io.waybill.broker.stomp.StompNackInterceptor;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.server.impl.RefsOperation;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.TransactionPropertyIndexes;
import org.jspecify.annotations.Nullable;

/**
 * Records the deliveries and acknowledgements of external JMS and STOMP consumers in the ledger.
 */
public final class ExternalConsumerTracker {
  private static final String CONSUMER_ATTACHMENT = "waybill.consumer";
  // An index among the transaction's properties, far from the broker's own.
  private static final int ROLLBACK_RECORDER_INDEX = 0x57_43;

  private record ExternalConsumer(String name, boolean stomp, PrefetchLimiter limiter) {}

  /** One delivery, attached to the message reference while a consumer holds it. */
  private record TrackedDelivery(
      String queue, JobMetadata job, int attemptNumber, String consumer, Instant startedAt) {
    Changed toRunningEvent() {
      return Changed.to(
          JobState.RUNNING,
          queue,
          job,
          new AttemptRecord(job.run(), attemptNumber, consumer, startedAt, null, null));
    }

    Changed toEndEvent(JobState state, @Nullable Failure error) {
      return toEndEvent(state, error, HybridClock.nextTimestamp());
    }

    Changed toEndEvent(JobState state, @Nullable Failure error, long endMicros) {
      Duration duration = Duration.between(startedAt, HybridClock.toInstant(endMicros));
      var attempt =
          new AttemptRecord(job.run(), attemptNumber, consumer, startedAt, duration, error);
      return new Changed(
          endMicros, job.id(), queue, job.run(), state, attempt, Details.NONE, Body.NONE);
    }
  }

  private final ActiveMQServer server;
  private final LedgerAppender ledger;
  private final ReturnRouter returnRouter;
  private final StompNackInterceptor stompNackInterceptor;
  private final ConsumerInternals internals = new ConsumerInternals();

  public ExternalConsumerTracker(
      ActiveMQServer server,
      LedgerAppender ledger,
      ReturnRouter returnRouter,
      StompNackInterceptor stompNackInterceptor) {
    this.server = server;
    this.ledger = ledger;
    this.returnRouter = returnRouter;
    this.stompNackInterceptor = stompNackInterceptor;
  }

  public void onConsumerOpened(ServerConsumer consumer) throws Exception {
    ServerSession session = server.getSessionByID(consumer.getSessionID());
    boolean stomp = StompSubscriptionTracker.isStomp(session);
    if (stomp) {
      String address = consumer.getQueueAddress().toString();
      internals.decorateCallback(
          consumer,
          callback ->
              new StompMessageConverter(callback, session.getRemotingConnection(), address));
    } else if (!SessionClassifier.isTrusted(session)
        && Addresses.isJobAddress(consumer.getQueueAddress().toString())) {
      internals.decorateCallback(consumer, FailureHandlerFilter::new);
    }
    if (!(consumer.getQueue() instanceof JobQueue)
        || consumer.isBrowseOnly()
        || SessionClassifier.isTrusted(session)) {
      return;
    }
    if (stomp) {
      StompSubscriptionTracker.configureConsumer(consumer, session);
    } else if (internals.isPreAcknowledge(consumer)) {
      consumer.close(false);
      throw new ActiveMQIllegalStateException(
          "preAcknowledge is not allowed on %s, because jobs could succeed unread. Use another acknowledgement mode"
              .formatted(consumer.getQueueName()));
    }
    String name =
        "%s (%s %s)"
            .formatted(
                SessionClassifier.getUserName(session),
                consumer.getConnectionProtocolName(),
                consumer.getConnectionRemoteAddress());
    internals.decorateCallback(
        consumer,
        callback -> {
          var limiter =
              new PrefetchLimiter(
                  callback,
                  session,
                  (reference, connectionLost) -> recordCancel(name, reference, connectionLost));
          consumer.addAttachment(CONSUMER_ATTACHMENT, new ExternalConsumer(name, stomp, limiter));
          return limiter;
        });
  }

  public void onDelivery(ServerConsumer consumer, MessageReference reference) throws Exception {
    if (consumer.getAttachment(CONSUMER_ATTACHMENT) instanceof ExternalConsumer external) {
      TrackedDelivery delivery = createDelivery(reference, external.name);
      reference.setProtocolData(TrackedDelivery.class, delivery);
      ledger.appendTransient(delivery.toRunningEvent());
    }
  }

  /** Throws only if a consumer's acknowledgement cannot be recorded, and so must not commit. */
  public void onAcknowledgement(
      @Nullable Transaction transaction,
      MessageReference reference,
      AckReason reason,
      @Nullable ServerConsumer consumer)
      throws Exception {
    if (reason == AckReason.KILLED) {
      HookRunner.runIsolated("messageAcknowledged", () -> recordRemoval(transaction, reference));
    }
    if (consumer == null
        || !(consumer.getAttachment(CONSUMER_ATTACHMENT) instanceof ExternalConsumer external)) {
      return;
    }
    // The consumer is below its prefetch limit again.
    consumer.promptDelivery();
    if (reason != AckReason.NORMAL) {
      return;
    }
    TrackedDelivery delivery = getOrCreateDelivery(external.name, reference);
    if (external.stomp && stompNackInterceptor.isNackInProgress(consumer)) {
      handleNack(delivery, reference, Objects.requireNonNull(transaction));
      return;
    }
    ledger.appendEvent(delivery.toEndEvent(JobState.SUCCEEDED, null), transaction);
    if (transaction != null) {
      getRollbackRecorder(transaction, external)
          .acknowledgements
          .add(new UncommittedAck(delivery, reference));
      // A recover() stops the consumer, and acknowledges its buffered job before the rollback.
      if (!internals.isStarted(consumer)) {
        external.limiter.restoreRequest(consumer);
      }
    }
  }

  // A retry that went through the application would let the next job of its order key start.
  private void handleNack(
      TrackedDelivery delivery, MessageReference reference, Transaction transaction)
      throws Exception {
    var queue = (JobQueue) reference.getQueue();
    Duration delay = RedeliveryPolicy.findRetryDelay(reference, queue.getSettings());
    if (delay == null) {
      returnRouter.returnNackedJob(
          reference, delivery.consumer, delivery.attemptNumber, transaction);
      return;
    }
    long dueAt = System.currentTimeMillis() + delay.toMillis();
    ledger.appendEvent(
        delivery
            .toEndEvent(JobState.RETRYING, LedgerEvent.NACKED_ATTEMPT)
            .withDetails(Details.NONE.withDueAt(dueAt)),
        transaction);
    queue.addRetry(transaction, reference, dueAt);
  }

  private void recordRemoval(@Nullable Transaction transaction, MessageReference reference)
      throws Exception {
    if (reference.getQueue() instanceof JobQueue
        && !returnRouter.wasJustReturned(reference.getMessage())) {
      TrackedDelivery removed = createDelivery(reference, "");
      ledger.appendEvent(
          Changed.to(JobState.CANCELLED, removed.queue, removed.job, null)
              .withDetails(
                  Details.NONE.withReason("It was removed from the broker with its queue")),
          transaction);
    }
  }

  // The broker counts a cancelled delivery as an attempt only if the connection was lost.
  private void recordCancel(
      String consumerName, MessageReference reference, boolean connectionLost) {
    HookRunner.runIsolated(
        "updateDeliveryCountAfterCancel",
        () ->
            ledger.appendTransient(
                getOrCreateDelivery(consumerName, reference)
                    .toEndEvent(
                        JobState.WAITING,
                        connectionLost
                            ? createUnacknowledgedFailure(true)
                            : LedgerEvent.WITHDRAWN_ATTEMPT)));
  }

  /** Returns the session's uncommitted jobs without the retry delay, as a closing consumer does. */
  public void beforeCloseSession(ServerSession session, boolean failed) {
    Transaction transaction = session.getCurrentTransaction();
    if (transaction != null
        && transaction.getProperty(ROLLBACK_RECORDER_INDEX) instanceof RollbackRecorder recorder
        && transaction.getProperty(TransactionPropertyIndexes.REFS_OPERATION)
            instanceof RefsOperation references) {
      recorder.cause = createUnacknowledgedFailure(failed);
      references.setIgnoreRedeliveryCheck();
    }
  }

  private RollbackRecorder getRollbackRecorder(Transaction transaction, ExternalConsumer consumer) {
    if (transaction.getProperty(ROLLBACK_RECORDER_INDEX) instanceof RollbackRecorder recorder) {
      return recorder;
    }
    // STOMP has no transactional ACK: the broker rolls back only when the connection ends.
    var recorder =
        new RollbackRecorder(
            consumer.stomp
                ? createUnacknowledgedFailure(true)
                : Failure.of("Rolled back", "The consumer did not commit"));
    transaction.putProperty(ROLLBACK_RECORDER_INDEX, recorder);
    transaction.addOperation(recorder);
    return recorder;
  }

  private record UncommittedAck(TrackedDelivery delivery, MessageReference reference) {}

  /** Holds no reference to a consumer, which may be closed by the time of the rollback. */
  private final class RollbackRecorder extends TransactionOperationAbstract {
    final Collection<UncommittedAck> acknowledgements = new ConcurrentLinkedQueue<>();
    volatile Failure cause;
    private volatile long rollbackMicros;

    RollbackRecorder(Failure cause) {
      this.cause = cause;
    }

    // The events must be older than a redelivery, which can start before afterRollback.
    @Override
    public void beforeRollback(Transaction transaction) {
      rollbackMicros = HybridClock.nextTimestamp();
    }

    @Override
    public void afterRollback(Transaction transaction) {
      for (UncommittedAck acknowledgement : acknowledgements) {
        HookRunner.runIsolated("afterRollback", () -> recordRollback(acknowledgement));
      }
    }

    private void recordRollback(UncommittedAck acknowledgement) throws Exception {
      long dueAt = acknowledgement.reference.getScheduledDeliveryTime();
      boolean delayed = dueAt * 1000 > rollbackMicros;
      ledger.appendTransient(
          acknowledgement
              .delivery
              .toEndEvent(delayed ? JobState.RETRYING : JobState.WAITING, cause, rollbackMicros)
              .withDetails(delayed ? Details.NONE.withDueAt(dueAt) : Details.NONE));
    }
  }

  private static Failure createUnacknowledgedFailure(boolean connectionLost) {
    return Failure.of(
        "Not acknowledged",
        connectionLost ? "The consumer's connection was lost" : "The consumer closed");
  }

  private static TrackedDelivery getOrCreateDelivery(String consumer, MessageReference reference) {
    TrackedDelivery delivery = reference.getProtocolData(TrackedDelivery.class);
    return delivery == null ? createDelivery(reference, consumer) : delivery;
  }

  private static TrackedDelivery createDelivery(MessageReference reference, String consumer) {
    Queue queue = reference.getQueue();
    String name = Addresses.toQueueName(queue.getAddress().toString(), queue.getName().toString());
    JobMetadata job = JobMetadata.ofQueuedMessage(name, reference.getMessage().toCore());
    return new TrackedDelivery(
        name,
        job,
        RedeliveryPolicy.getAttemptNumber(reference),
        consumer,
        HybridClock.toInstant(HybridClock.nextTimestamp()));
  }
}
