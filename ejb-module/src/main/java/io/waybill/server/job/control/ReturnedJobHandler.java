package io.waybill.server.job.control;

import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ChunkHandler;
import io.waybill.engine.client.ChunkHandler.Item;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.job.step.StoredStepHistory;
import io.waybill.server.job.step.StoredStepHistory.HandlerRestorer;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.ReturnReason;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/** Chooses the transition for each job that the broker returns. */
@ApplicationScoped
public class ReturnedJobHandler {
  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject QueueRegistry queueRegistry;
  @Inject StaleDeliveryScanner staleDeliveryScanner;
  @Inject StoredStepHistory stepHistory;
  @Inject TimeSource clock;

  public ConsumerLoop start() {
    return new ConsumerLoop(
        brokerClient,
        Addresses.RETURNS,
        () -> new ChunkHandler(Addresses.INTAKE, this::createTransition));
  }

  private BrokerTransaction createTransition(List<Item> items) {
    var transaction = new BrokerTransaction();
    HandlerRestorer handlerRestorer = stepHistory.createHandlerRestorer();
    items.forEach(item -> transaction.addAll(createTransition(item, handlerRestorer)));
    return transaction;
  }

  private BrokerTransaction createTransition(Item item, HandlerRestorer handlerRestorer) {
    ClientMessage message = item.message();
    if (message.getObjectProperty(InternalProperties.BROKER_STARTED_AT)
        instanceof Long startMicros) {
      return staleDeliveryScanner.resetJobsRunningBefore(startMicros);
    }
    if (!message.containsProperty(InternalProperties.RETURNED)) {
      // A message that a live subscriber missed is not a job.
      return new BrokerTransaction();
    }
    String queue =
        Addresses.toQueueName(
            message.getStringProperty(Message.HDR_ORIGINAL_ADDRESS),
            message.getStringProperty(Message.HDR_ORIGINAL_QUEUE));
    JobMetadata job = JobMetadata.ofQueuedMessage(queue, message);
    var transitions =
        new JobTransitions(queue, queueRegistry.getSettings(queue), job, item.body(), clock);
    ReturnReason reason =
        ReturnReason.valueOf(message.getStringProperty(InternalProperties.RETURNED));
    StartConditions conditions =
        StartConditions.of(findApplicableRequest(queue, job), reason == ReturnReason.EXPIRED)
            .withQueueDeleted(
                reason == ReturnReason.QUEUE_DELETED
                    || (queueRegistry.findQueue(queue).isEmpty() && !Addresses.isAdopted(queue)));
    return switch (StartPolicy.decide(conditions)) {
      case StartDecision.Expire _ ->
          transitions.withJob(handlerRestorer.restoreHandlers(queue, job)).toExpired();
      case StartDecision.Skip skip -> transitions.applyDecision(skip);
      case StartDecision.Start _ ->
          switch (reason) {
            case RECALLED -> transitions.requeueJob(job.attempt(), job.dueAt());
            case INTERRUPTED ->
                transitions.toStopped(
                    JobState.INTERRUPTED,
                    "A client had it when the server stopped, and queue %s has neverRepeat=true"
                        .formatted(queue));
            case REFUSED ->
                handleNack(transitions, message.getStringProperty(InternalProperties.CONSUMER));
            case UNDELIVERED ->
                transitions.toFailed(
                    Failure.of(
                        "Not acknowledged", "Its consumers took it as often as its queue allows"));
            case EXPIRED, QUEUE_DELETED ->
                throw new IllegalStateException(
                    "Start policy accepted job %s, returned as %s".formatted(job.id(), reason));
          };
    };
  }

  /** A move to a deleted queue is ignored. */
  private @Nullable ControlRequest findApplicableRequest(String queue, JobMetadata job) {
    ControlRequest request = engine.findControlRequest(queue, job);
    String targetQueue = request == null ? null : request.moveTo();
    return targetQueue != null && queueRegistry.findQueue(targetQueue).isEmpty() ? null : request;
  }

  private BrokerTransaction handleNack(JobTransitions transitions, String consumer) {
    Failure failure = LedgerEvent.NACKED_ATTEMPT;
    var attempt =
        new AttemptRecord(
            transitions.job().run(),
            transitions.job().attempt(),
            consumer,
            clock.instant(),
            Duration.ZERO,
            failure);
    return transitions
        .withAttempt(attempt, Details.NONE)
        .applyFailurePolicy(new AttemptError.Retryable(Duration.ZERO), failure, null);
  }
}
