package io.waybill.server.monitoring.alert;

import io.waybill.wire.message.HybridClock;

/** One occurrence of an alert condition on one queue, from firing to recovery. */
record AlertInstance(String queue, AlertCondition kind, long beganAt, Stage stage, String detail) {
  /** Stored by name. */
  enum Stage {
    /** The firing notification may not have been sent yet. */
    BEGUN,
    /** The firing notification has been sent. */
    TOLD,
    /** The recovery notification may not have been sent yet. */
    OVER
  }

  static AlertInstance create(String queue, AlertCondition kind, String detail) {
    return new AlertInstance(queue, kind, HybridClock.nextTimestamp(), Stage.BEGUN, detail);
  }

  AlertInstance withStage(Stage nextStage) {
    return new AlertInstance(queue, kind, beganAt, nextStage, detail);
  }
}
