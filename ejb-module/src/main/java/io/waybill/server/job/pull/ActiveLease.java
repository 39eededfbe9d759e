package io.waybill.server.job.pull;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Right;
import io.waybill.Setting;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job that is leased to a client until {@code expiresAt}. */
record ActiveLease(
    Delivery delivery,
    JobTransitions transitions,
    Caller client,
    Instant startedAt,
    Instant expiresAt) {
  static ActiveLease create(Delivery delivery, JobTransitions transitions, Caller client) {
    Instant now = transitions.clock().instant();
    return new ActiveLease(delivery, transitions, client, now, now).withRenewedExpiry();
  }

  Duration getLeaseDuration() {
    return transitions.settings().duration(Setting.LEASE);
  }

  ActiveLease withRenewedExpiry() {
    return new ActiveLease(
        delivery,
        transitions,
        client,
        startedAt,
        transitions.clock().instant().plus(getLeaseDuration()));
  }

  ActiveLease asExpired() {
    return new ActiveLease(delivery, transitions, client, startedAt, Instant.EPOCH);
  }

  boolean isExpired() {
    return transitions.clock().instant().isAfter(expiresAt)
        || !client.hasRight(Right.CONSUME, transitions.queue());
  }

  /**
   * Copies the body, since the original is closed when the lease ends and the client may use it
   * longer.
   */
  Body copyBody() {
    Body original = delivery.body();
    return original.kind() == Body.Kind.BYTES || original.kind() == Body.Kind.TEXT
        ? Body.collect(
            original.kind(), original.contentType(), out -> original.open().transferTo(out))
        : original;
  }

  BrokerTransaction recordRunning(Details details) {
    return new BrokerTransaction()
        .addEvent(
            Changed.to(
                    JobState.RUNNING,
                    transitions.queue(),
                    delivery.job(),
                    createAttemptRecord(null, null))
                .withDetails(details));
  }

  JobTransitions finishAttempt(@Nullable Failure failure) {
    return transitions.withAttempt(
        createAttemptRecord(Duration.between(startedAt, transitions.clock().instant()), failure),
        Details.NONE);
  }

  private AttemptRecord createAttemptRecord(
      @Nullable Duration duration, @Nullable Failure failure) {
    return new AttemptRecord(
        delivery.job().run(),
        delivery.job().attempt(),
        client.name(),
        startedAt,
        duration,
        failure);
  }
}
