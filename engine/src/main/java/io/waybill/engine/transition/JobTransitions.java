package io.waybill.engine.transition;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.inject.FacadeRegistry;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.policy.FailureDecision;
import io.waybill.internal.policy.FailurePolicy;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStageCodec;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The transitions by which one job can leave its queue, each as the broker transaction that applies
 * it.
 *
 * @param attempt the attempt that has just ended, or null
 * @param details the data that the attempt reported
 */
public record JobTransitions(
    String queue,
    QueueSettings settings,
    JobMetadata job,
    Body body,
    @Nullable AttemptRecord attempt,
    Details details,
    TimeSource clock) {

  /** For a job that has not started. */
  public JobTransitions(
      String queue, QueueSettings settings, JobMetadata job, Body body, TimeSource clock) {
    this(queue, settings, job, body, null, Details.NONE, clock);
  }

  public JobTransitions withAttempt(AttemptRecord attempt, Details details) {
    return new JobTransitions(queue, settings, job, body, attempt, details, clock);
  }

  public JobTransitions withJob(JobMetadata job) {
    return new JobTransitions(queue, settings, job, body, attempt, details, clock);
  }

  public BrokerTransaction toSucceeded(Body result) {
    Headers headers = job.headers();
    boolean late =
        headers.hasExpired(clock)
            && (headers.getReplyTo() != null || headers.getText(Property.LATE_NOTICE_TO) != null);
    BrokerTransaction transaction =
        finishJob(JobState.SUCCEEDED, late ? details.asLate() : details, result, null);
    return late ? transaction.addAll(createLateNotice(result)) : transaction;
  }

  /** For a result that was produced in time, but arrived after its caller had stopped waiting. */
  public BrokerTransaction toSucceededLate(Body result) {
    return new BrokerTransaction()
        .addEvent(createStateChange(JobState.SUCCEEDED, details.asLate()))
        .addAll(createLateNotice(result));
  }

  public BrokerTransaction toFailed(Failure failure) {
    return finishJob(
        JobState.FAILED,
        attempt == null ? details.withReason(failure.summary()) : details,
        Body.NONE,
        failure.summary());
  }

  public BrokerTransaction toExpired() {
    return toStopped(JobState.EXPIRED, "It did not start within its time to live");
  }

  public BrokerTransaction toStopped(JobState state, String reason) {
    return finishJob(state, details.withReason(reason), Body.NONE, reason);
  }

  /** The transition that the start policy chose. */
  public BrokerTransaction applyDecision(StartDecision.Skip decision) {
    return switch (decision) {
      case StartDecision.Expire _ -> toExpired();
      case StartDecision.Stop(JobState state, String reason) -> toStopped(state, reason);
      case StartDecision.Fail(Failure failure) -> toFailed(failure);
      case StartDecision.Collect _ -> requeueJob(job.attempt(), 0);
      case StartDecision.Move(String targetQueue, String operator) -> {
        Details note = details.withLogLine("Moved from %s by %s".formatted(queue, operator));
        yield new JobTransitions(targetQueue, settings, job, body, attempt, note, clock)
            .requeueJob(job.attempt(), job.dueAt());
      }
    };
  }

  /** The transition that the failure policy chooses for a job that goes back through the broker. */
  public BrokerTransaction applyFailurePolicy(
      AttemptError error, Failure failure, @Nullable ControlRequest request) {
    return switch (FailurePolicy.decide(
        error, settings, job.attempt(), request, FailurePolicy.nextJitter())) {
      case FailureDecision.Retry(Duration delay) -> resumeJob(job.attempt() + 1, delay);
      case FailureDecision.Snooze(Duration delay) -> resumeJob(job.attempt(), delay);
      case FailureDecision.Fail _ -> toFailed(failure);
      case FailureDecision.Stop(JobState state, String reason) -> toStopped(state, reason);
    };
  }

  /** Sends a job that has started to its queue again. It keeps its order key meanwhile. */
  public BrokerTransaction resumeJob(int nextAttempt, Duration delay) {
    long dueAt = delay.isZero() ? 0 : clock.millis() + delay.toMillis();
    JobMetadata next = job.withAttempt(nextAttempt, dueAt);
    return recordPending(nextAttempt, dueAt)
        .addMessage(
            Addresses.ofQueue(queue),
            body,
            message -> {
              next.writeTo(message);
              message.putBooleanProperty(InternalProperties.RESUMED, true);
            });
  }

  /** Sends the job to its queue again, as attempt number {@code nextAttempt}. */
  public BrokerTransaction requeueJob(int nextAttempt, long dueAt) {
    return enqueueJob(nextAttempt, dueAt, Inbound.REQUEUED);
  }

  /** Holds the job in the database until {@code condition} is met. It keeps its attempt number. */
  public BrokerTransaction holdJob(HoldCondition.Await condition) {
    JobMetadata heldJob = job.withHeaders(condition.addTo(job.headers()));
    return new JobTransitions(queue, settings, heldJob, body, attempt, details, clock)
        .requeueJob(job.attempt(), 0);
  }

  /** Sends a held job to its queue, once its condition is met. */
  public BrokerTransaction releaseJob() {
    return enqueueJob(job.attempt(), job.dueAt(), Inbound.RELEASED);
  }

  private BrokerTransaction enqueueJob(int nextAttempt, long dueAt, Inbound stage) {
    return recordPending(nextAttempt, dueAt)
        .addMessage(Addresses.ofQueue(queue), job.withAttempt(nextAttempt, dueAt), body, stage);
  }

  /** Records that the job waits for {@code nextAttempt}, without sending a message. */
  public BrokerTransaction recordPending(int nextAttempt, long dueAt) {
    // A job that is moved between two attempts is still retrying.
    JobState state =
        nextAttempt > job.attempt() || (nextAttempt > 1 && attempt == null)
            ? JobState.RETRYING
            : StartPolicy.getInitialState(Instant.ofEpochMilli(dueAt), clock.instant());
    return new BrokerTransaction().addEvent(createStateChange(state, details.withDueAt(dueAt)));
  }

  private Changed createStateChange(JobState state, Details details) {
    return Changed.to(state, queue, job, attempt).withDetails(details);
  }

  private BrokerTransaction finishJob(
      JobState state, Details details, Body result, @Nullable String error) {
    return new BrokerTransaction()
        .addEvent(createStateChange(state, details).withBody(result))
        .addAll(createReply(state, result, error, details.late()))
        .addAll(FailureHandlerSender.createSends(job, state, error, clock));
  }

  /** Creates only the reply, if the job has a reply address. */
  public BrokerTransaction createReply(
      JobState state, Body result, @Nullable String error, boolean late) {
    var transaction = new BrokerTransaction();
    String replyTo = job.headers().getReplyTo();
    String expiryNotice = job.headers().getText(Property.EXPIRY_NOTICE);
    if (replyTo == null
        || (state == JobState.EXPIRED && expiryNotice != null && !Setting.flag(expiryNotice))) {
      return transaction;
    }
    String address = Addresses.ofReplyTo(replyTo);
    return transaction.addMessage(
        address,
        result,
        message -> {
          long now = clock.millis();
          message.setDurable(!address.startsWith(Addresses.REPLY_PREFIX)).setTimestamp(now);
          if (!Addresses.isJobAddress(address)) {
            message.setExpiration(now + settings.duration(Setting.REPLY_TTL).toMillis());
          }
          message.putObjectProperty(Headers.CORRELATION_ID, job.getReplyCorrelationId());
          message.putStringProperty(InternalProperties.ID, job.id().toString());
          message.putStringProperty(Property.STATE, state.toString());
          job.headers().getTraceHeaders().forEach(message::putStringProperty);
          message.putBooleanProperty(Property.LATE, late);
          SendStageCodec.writeStage(Inbound.REPLY, message);
          if (!address.startsWith(Addresses.REPLY_PREFIX)
              && !job.submitter().equals(FacadeRegistry.UNKNOWN_APPLICATION)) {
            message.putStringProperty(InternalProperties.REPLY_FOR, job.submitter());
          }
          if (Addresses.isPersistentReplyAddress(replyTo)) {
            message.putBooleanProperty(InternalProperties.AWAITED, true);
          }
          if (error != null) {
            message.putStringProperty(Property.ERROR, error);
          }
        });
  }

  private BrokerTransaction createLateNotice(Body result) {
    var transaction = new BrokerTransaction();
    String targetQueue = job.headers().getText(Property.LATE_NOTICE_TO);
    if (targetQueue == null) {
      return transaction;
    }
    Headers headers =
        Headers.NONE
            .withValue(InternalProperties.PARENT, job.id().toString())
            .withValue(Headers.CORRELATION_ID, job.getReplyCorrelationId());
    var notice =
        new JobMetadata(
            JobIdGenerator.nextId(),
            Property.LATE,
            job.submitter(),
            JobMetadata.NEW,
            1,
            0,
            headers);
    return transaction.addMessage(
        Addresses.ofQueue(targetQueue.strip()),
        result,
        message -> {
          notice.writeTo(message);
          job.headers().getTraceHeaders().forEach(message::putStringProperty);
          SendStageCodec.writeStage(Inbound.NOTIFICATION, message);
        });
  }
}
