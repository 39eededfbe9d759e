package io.waybill.broker.scheduler;

/** Bounds one pass over an index, so that a long one alternates with deliveries. */
final class StepBudget {
  static final int MAX_STEPS = 1000;

  private int remainingSteps = MAX_STEPS;

  boolean tryConsume() {
    return remainingSteps-- > 0;
  }

  /** Whether a step was refused, so that work remains. */
  boolean isExhausted() {
    return remainingSteps < 0;
  }
}
