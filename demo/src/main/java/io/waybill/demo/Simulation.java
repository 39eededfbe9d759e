package io.waybill.demo;

import java.util.concurrent.ThreadLocalRandom;

/** Random values and delays for the simulated shop. */
final class Simulation {
  private Simulation() {}

  /** Returns a random int from {@code start} (inclusive) to {@code end} (exclusive). */
  static int randomInt(int start, int end) {
    return ThreadLocalRandom.current().nextInt(start, end);
  }

  static boolean isOneIn(int denominator) {
    return randomInt(0, denominator) == 0;
  }

  /** Sleeps for a log-normally distributed time, to simulate real work. */
  static void simulateWork(int medianMillis) throws InterruptedException {
    Thread.sleep((long) (medianMillis * Math.exp(ThreadLocalRandom.current().nextGaussian() / 2)));
  }
}
