package io.waybill.server.job.reply;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Property;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.inject.FacadeRegistry;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.CompletionNotifier;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.Timeouts;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage;
import io.waybill.wire.message.SendStageCodec;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/** Implements request-reply. All callers on this server share its {@link ReplyConsumers}. */
@ApplicationScoped
public class RequestReplyClient {
  // The history is only the fallback, so the reply message gets this much time to arrive first.
  private static final long REPLY_GRACE_MILLIS = 250;

  private record Waiter(String queue, JobMetadata job, CompletableFuture<Outcome> outcome) {}

  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject JobSender sender;
  @Inject QueueRegistry queueRegistry;
  @Inject CompletionNotifier completionNotifier;
  @Inject FlushingJobReader flushingJobReader;
  @Inject OutcomeAwaiter outcomeAwaiter;
  @Inject TimeSource clock;

  private volatile @Nullable ReplyConsumers replyConsumers;
  private final Map<JobId, Waiter> waiters = new ConcurrentHashMap<>();

  public AutoCloseable start() {
    var consumers = new ReplyConsumers(brokerClient, this::onReply);
    replyConsumers = consumers;
    return consumers;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each stage only completes or cleans up another.
  public CompletableFuture<Outcome> sendRequest(Job job, Duration timeout, Caller caller) {
    caller.requireSend(job.queue(), job.action(), job.properties());
    if (brokerClient.isInTransaction()) {
      throw WaybillException.conflict(
          "A request cannot be made inside a transaction: no worker could see the job before the commit. Call it from a NOT_SUPPORTED method, or send now and await after the commit");
    }
    if (Timeouts.validateTimeout(timeout).toMillis() == 0) {
      throw WaybillException.invalid("A request needs a timeout of at least 1ms");
    }
    Duration jobTimeToLive = job.timeToLive();
    String target = sender.resolveAddress(job);
    JobMetadata baseMetadata =
        sender.createMetadata(
            jobTimeToLive != null && jobTimeToLive.compareTo(timeout) < 0
                ? job
                : job.withTimeToLive(timeout),
            target,
            caller);
    String address = Objects.requireNonNull(replyConsumers).getReplyAddress(job, caller);
    JobMetadata metadata =
        baseMetadata.withHeaders(
            baseMetadata.headers().withValue(Headers.REPLY_TO, "queue://" + address));
    JobId id = metadata.id();
    // Callers that use the same idempotency key wait for the same job.
    Waiter waiter =
        waiters.computeIfAbsent(
            id,
            key ->
                new Waiter(
                    queueRegistry.getQueue(job.queue()).name(),
                    metadata,
                    new CompletableFuture<>()));
    CompletableFuture<JobRow> completionFuture = completionNotifier.watchCompletion(id);
    completionFuture.thenAcceptAsync(
        row -> completeFromHistory(waiter, outcomeAwaiter.toOutcome(row)),
        CompletableFuture.delayedExecutor(
            REPLY_GRACE_MILLIS, TimeUnit.MILLISECONDS, engine::submitTask));
    boolean expiresAtTimeout = jobTimeToLive == null || jobTimeToLive.compareTo(timeout) >= 0;
    // At the deadline a reply races with the timer, and both must give the caller the same outcome.
    CompletableFuture<Outcome> outcome =
        waiter
            .outcome
            .thenApply(completed ->
                expiresAtTimeout && metadata.headers().hasExpired(clock) && isOverdue(completed)
                    ? new Outcome.TimedOut(id)
                    : completed)
            .thenApply(completed ->
                caller.hasRightOnAny(Right.SEND) ? completed : new Outcome.TimedOut(id))
            .completeOnTimeout(new Outcome.TimedOut(id), timeout.toMillis(), TimeUnit.MILLISECONDS);
    outcome.whenComplete((completed, cancelled) -> {
      waiters.remove(id, waiter);
      completionFuture.cancel(false);
    });
    try {
      brokerClient.commit(new BrokerTransaction().addMessage(target, metadata, job.body()));
    } catch (RuntimeException e) {
      outcome.cancel(false);
      throw e;
    }
    return outcome;
  }

  /**
   * An external consumer may acknowledge long before it replies, so a success without a result does
   * not complete the request.
   */
  private static void completeFromHistory(Waiter waiter, Outcome recorded) {
    if (!(recorded instanceof Outcome.Succeeded success)
        || success.result().kind() != Body.Kind.NONE) {
      waiter.outcome.complete(recorded);
    }
  }

  private static boolean isOverdue(Outcome outcome) {
    return outcome instanceof Outcome.Expired
        || (outcome instanceof Outcome.Succeeded success && success.late());
  }

  private void onReply(ClientMessage reply) {
    Body result = BodyCodec.readBody(reply);
    // The plugin has removed the markers from an external consumer's reply.
    if (SendStageCodec.readInbound(reply, /* trusted= */ true) != SendStage.Inbound.REPLY) {
      onExternalReply(reply, result);
      return;
    }
    JobId id = JobId.parse(reply.getStringProperty(InternalProperties.ID));
    JobState state = JobState.parse(reply.getStringProperty(Property.STATE));
    boolean late = reply.getBooleanProperty(Property.LATE);
    Waiter waiter = waiters.get(id);
    if (waiter != null) {
      waiter.outcome.complete(
          OutcomeAwaiter.toOutcome(
              id, state, result, reply.getStringProperty(Property.ERROR), late));
    } else if (state == JobState.SUCCEEDED && !late) {
      engine.submitTask(() -> markLate(id, result));
    }
  }

  /**
   * An external consumer replies by correlation ID, following the JMS convention. Its reply is the
   * job's result.
   */
  private void onExternalReply(ClientMessage reply, Body result) {
    String correlationId = reply.getStringProperty(Headers.CORRELATION_ID);
    String replyAddress = "queue://" + reply.getAddress();
    String sender = String.valueOf(reply.getStringProperty(InternalProperties.SUBMITTER));
    var consumer = new Caller(sender, sender.equals(FacadeRegistry.UNKNOWN_APPLICATION));
    for (Waiter waiter : waiters.values()) {
      JobId id = waiter.job.id();
      if ((waiter.job.getReplyCorrelationId().equals(correlationId)
              || id.toString().equals(correlationId))
          && replyAddress.equals(waiter.job.headers().getReplyTo())
          && consumer.hasRight(Right.CONSUME, waiter.queue)
          && !waiter.outcome.isDone()) {
        brokerClient.commit(
            new BrokerTransaction()
                .addEvent(
                    Changed.to(
                            JobState.SUCCEEDED,
                            waiter.queue,
                            waiter.job.forQueue(waiter.queue),
                            null)
                        .withBody(result)));
        waiter.outcome.complete(new Outcome.Succeeded(id, result, false));
        return;
      }
    }
  }

  private void markLate(JobId id, Body result) {
    JobRow row = flushingJobReader.getJob(id);
    // For a duplicate's reply the caller already has its outcome, and a manual retry has no caller.
    if (row.getDecodedHeaders().hasExpired(clock)
        && row.getRun() == 0
        && !row.getAttemptLog().details().late()
        && row.getDecodedHeaders().getIdempotencyKey() == null) {
      brokerClient.commit(
          new JobTransitions(
                  row.getQueue(),
                  queueRegistry.getSettings(row.getQueue()),
                  row.toMetadata(0),
                  Body.NONE,
                  clock)
              .toSucceededLate(result));
    }
  }
}
