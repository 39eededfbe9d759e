package io.waybill.bench.scenario;

import io.waybill.bench.measure.RoundTiming;
import java.util.Locale;

/**
 * The scenarios that are measured for Waybill, in run order. docs/performance.md describes each.
 */
public enum Scenario {
  SINGLE(RoundTiming.LONG),
  BATCH(RoundTiming.LONG),
  PICK_UP(RoundTiming.MEDIUM),
  ROUND_TRIP(RoundTiming.SHORT),
  ROUND_TRIP_BACKLOG(RoundTiming.SHORT),
  JMS_SINGLE(RoundTiming.LONG),
  JMS_BATCH(RoundTiming.MEDIUM),
  TRANSACTIONAL(RoundTiming.LONG),
  TEXTBOOK(RoundTiming.LONG),
  SLEEPERS(RoundTiming.SHORT),
  JOBS_100K(RoundTiming.SHORT),
  JOBS_1M(RoundTiming.SHORT),
  HISTORY_FULL(RoundTiming.SHORT),
  HISTORY_TENTH(RoundTiming.SHORT),
  QUEUES_100(RoundTiming.SHORT),
  QUEUES_1000(RoundTiming.SHORT),
  WORKFLOWS(RoundTiming.LONG),
  JOIN(RoundTiming.SHORT),
  FAIRNESS_KEYS(RoundTiming.SHORT),
  FAIR_START(RoundTiming.SHORT),
  HOLDS(RoundTiming.SHORT),
  ORDER_KEYS(RoundTiming.SHORT),
  IDEMPOTENCY_KEYS(RoundTiming.SHORT),
  RATE_LIMIT(RoundTiming.SHORT),
  RETENTION(RoundTiming.SHORT),
  FAN_OUT_10(RoundTiming.SHORT),
  FAN_OUT_50(RoundTiming.SHORT);

  private final RoundTiming timing;

  Scenario(RoundTiming timing) {
    this.timing = timing;
  }

  /** Returns its timing on a server that the previous scenarios have warmed up. */
  public RoundTiming getTiming() {
    return timing;
  }

  /** Whether it has a target, and so is part of every run. */
  public boolean hasTarget() {
    return compareTo(HOLDS) <= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
