package io.waybill.server.job.pull;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobRecord.Progress;
import io.waybill.Lease;
import io.waybill.Received;
import io.waybill.Right;
import io.waybill.Selector;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.client.FlowControlledConsumer;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.text.Durations;
import io.waybill.internal.time.TimeSource;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.job.pull.LongPollRegistry.PollKey;
import io.waybill.server.queue.JmsSelectors;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.ClientConnection;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.server.runtime.node.Timeouts;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.JobMetadata;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the jobs leased to pull clients. A leased message stays unacknowledged, so the broker
 * redelivers it after a crash.
 */
@ApplicationScoped
public class LeaseRegistry implements PeriodicTask {
  // Even a receive with a zero timeout must allow time for the broker to respond.
  private static final Duration MIN_RECEIVE_TIMEOUT = Duration.ofMillis(200);

  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject QueueRegistry queueRegistry;
  @Inject TimeSource clock;

  private final Map<Lease, ActiveLease> activeLeases = new ConcurrentHashMap<>();
  private LongPollRegistry longPolls;

  @PostConstruct
  void initialize() {
    longPolls =
        new LongPollRegistry(
            (key, receiver) ->
                new BrokerPollConsumer(
                    FlowControlledConsumer.forSelector(
                        brokerClient, key.queue(), key.filter(), receiver)),
            clock);
  }

  public Optional<Received> receiveJob(
      String queue, Selector selector, Duration timeout, Caller client) {
    client.requireRight(Right.CONSUME, queue);
    QueueDefinition definition = queueRegistry.getQueue(queue);
    var pollKey = new PollKey(definition.name(), JmsSelectors.toCoreFilter(selector.expression()));
    long deadline = System.nanoTime() + Timeouts.validateTimeout(timeout).toNanos();
    while (true) {
      Delivery delivery =
          longPolls
              .awaitDelivery(
                  pollKey,
                  Duration.ofNanos(
                      Math.max(MIN_RECEIVE_TIMEOUT.toNanos(), deadline - System.nanoTime())))
              .orElse(null);
      if (delivery == null) {
        return Optional.empty();
      } else if (ClientConnection.isCurrentClosed()) {
        delivery.release();
        return Optional.empty();
      } else if (!client.hasRight(Right.CONSUME, queue)) {
        delivery.release();
        client.requireRight(Right.CONSUME, queue);
        continue;
      }
      var transitions =
          new JobTransitions(
              definition.name(), definition.settings(), delivery.job(), delivery.body(), clock);
      StartConditions conditions =
          StartConditions.of(
                  engine.findControlRequest(definition.name(), delivery.job()),
                  delivery.job().headers().hasExpired(clock))
              .withBodyError(delivery.decodeError());
      switch (StartPolicy.decide(conditions)) {
        case StartDecision.Start _ -> {
          return Optional.of(grantLease(ActiveLease.create(delivery, transitions, client)));
        }
        case StartDecision.Skip skip ->
            commitAndAcknowledge(delivery, transitions.applyDecision(skip));
      }
    }
  }

  private Received grantLease(ActiveLease activeLease) {
    var lease = new Lease(UUID.randomUUID().toString());
    activeLeases.put(lease, activeLease);
    brokerClient.commit(activeLease.recordRunning(Details.NONE).withNonDurableEvents());
    if (brokerClient.isInTransaction()) {
      CompletionCallbacks.register(
          brokerClient.getSynchronizationRegistry(),
          () -> {},
          () -> activeLeases.computeIfPresent(lease, (key, current) -> current.asExpired()));
    }
    JobMetadata job = activeLease.delivery().job();
    return new Received(
        job.id(),
        lease,
        activeLease.getLeaseDuration(),
        activeLease.transitions().queue(),
        job.action(),
        job.attempt(),
        SubmitterIds.getName(job.submitter()),
        job.headers().getCorrelationId(),
        job.headers().priority(),
        job.headers().getProperties(),
        activeLease.copyBody());
  }

  /**
   * Returns the body of a job that {@code client} has leased, which requires only the consume
   * right.
   */
  public Optional<Body> findLeasedBody(Caller client, JobId id) {
    return activeLeases.values().stream()
        .filter(
            activeLease -> activeLease.delivery().job().id().equals(id) && !activeLease.isExpired())
        .filter(activeLease -> activeLease.client().name().equals(client.name()))
        .findAny()
        .map(ActiveLease::copyBody);
  }

  /** Returns false if the job should stop because it was cancelled. */
  boolean renewLease(Lease lease, @Nullable Progress progress, Caller caller) {
    authorize(lease, caller);
    ActiveLease activeLease =
        requireActive(
            activeLeases.computeIfPresent(
                lease,
                (key, current) -> current.isExpired() ? current : current.withRenewedExpiry()));
    if (progress != null) {
      BrokerTransaction report =
          activeLease.recordRunning(Details.NONE.withProgressAndLog(progress, List.of()));
      // The caller's later sends are added to this broker transaction, and must stay durable.
      brokerClient.commitInCallerTransaction(
          brokerClient.isInTransaction() ? report : report.withNonDurableEvents());
    }
    ControlRequest request = findControlRequest(activeLease);
    return request == null || !request.isCancellation();
  }

  void completeJob(Lease lease, Body result, Caller caller) {
    authorize(lease, caller);
    ActiveLease activeLease = removeLease(lease);
    settleWithCaller(lease, activeLease, activeLease.finishAttempt(null).toSucceeded(result));
  }

  void failJob(Lease lease, String error, Caller caller) {
    authorize(lease, caller);
    ActiveLease activeLease = removeLease(lease);
    var failure = Failure.of("Failed by its client", error);
    settleWithCaller(
        lease,
        activeLease,
        applyFailurePolicy(activeLease, new AttemptError.Retryable(Duration.ZERO), failure));
  }

  /** Commits with the caller's transaction if there is one; its rollback ends the lease. */
  private void settleWithCaller(
      Lease lease, ActiveLease activeLease, BrokerTransaction transaction) {
    if (!brokerClient.isInTransaction()) {
      commitAndAcknowledge(activeLease.delivery(), transaction);
      return;
    }
    try {
      brokerClient.commitInCallerTransaction(
          transaction.addAcknowledgement(activeLease.delivery()));
    } catch (RuntimeException e) {
      activeLeases.put(lease, activeLease);
      throw e;
    }
    CompletionCallbacks.register(
        brokerClient.getSynchronizationRegistry(),
        () -> activeLease.delivery().complete(),
        () -> activeLeases.put(lease, activeLease.asExpired()));
  }

  private BrokerTransaction applyFailurePolicy(
      ActiveLease activeLease, AttemptError error, Failure failure) {
    return activeLease
        .finishAttempt(failure)
        .applyFailurePolicy(error, failure, findControlRequest(activeLease));
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("expire-leases", TaskSchedule.SHORT_PERIOD);
  }

  @Override
  public void runTask() {
    activeLeases.forEach((lease, activeLease) -> {
      if (activeLease.isExpired() && activeLeases.remove(lease, activeLease)) {
        var failure =
            Failure.of(
                "Lease ended",
                "The client did not finish or renew within "
                    + Durations.format(activeLease.getLeaseDuration()));
        var error =
            new AttemptError.LeaseExpired(
                activeLease.transitions().queue(), activeLease.getLeaseDuration());
        commitAndAcknowledge(
            activeLease.delivery(), applyFailurePolicy(activeLease, error, failure));
      }
    });
    longPolls.closeIdleQueues();
  }

  private @Nullable ControlRequest findControlRequest(ActiveLease activeLease) {
    return engine.findControlRequest(
        activeLease.transitions().queue(), activeLease.delivery().job());
  }

  boolean ownsLease(Lease lease) {
    return activeLeases.containsKey(lease);
  }

  private void authorize(Lease lease, Caller caller) {
    caller
        .requireRightOnAny(Right.CONSUME)
        .requireRight(Right.CONSUME, requireActive(activeLeases.get(lease)).transitions().queue());
  }

  private ActiveLease removeLease(Lease lease) {
    ActiveLease activeLease = requireActive(activeLeases.get(lease));
    return activeLeases.remove(lease, activeLease) ? activeLease : removeLease(lease);
  }

  private static ActiveLease requireActive(@Nullable ActiveLease activeLease) {
    if (activeLease == null || activeLease.isExpired()) {
      throw WaybillException.conflict("The lease has ended, so the job may be with another client");
    }
    return activeLease;
  }

  private void commitAndAcknowledge(Delivery delivery, BrokerTransaction transaction) {
    try {
      brokerClient.commit(transaction.addAcknowledgement(delivery));
    } catch (RuntimeException e) {
      delivery.release();
      throw e;
    }
    delivery.complete();
  }
}
