package io.waybill.broker.send;

import io.waybill.wire.message.SendStage;

/** Where {@link SendPolicy} routes a message that was sent to a job address. */
sealed interface SendDecision {
  /** To the queues that the broker has matched, of which a topic may have none. */
  record Enqueue() implements SendDecision {}

  /** To the intake, in {@code nextStage}. */
  record Divert(SendStage.Intake nextStage) implements SendDecision {}

  /** An accepted job matches no queue, because its queue was deleted or its selector changed. */
  record RouteUnmatched() implements SendDecision {}
}
