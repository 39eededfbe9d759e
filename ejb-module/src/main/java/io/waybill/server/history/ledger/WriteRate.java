package io.waybill.server.history.ledger;

import io.waybill.internal.time.TimeSource;
import java.time.Duration;

/** Estimates the time that the database takes per row, from recent batches. Not thread-safe. */
final class WriteRate {
  /** The time of a smaller batch is mostly that of its commit. */
  static final int MIN_BATCH_ROWS = 50;

  private static final int MAX_BATCH_ROWS = 20_000;
  private static final Duration TARGET_BATCH_TIME = Duration.ofMillis(400);
  private static final Duration MAX_ESTIMATE_AGE = Duration.ofSeconds(10);

  // Pessimistic, so that the first batch is short even if the database has become slow.
  private static final double INITIAL_NANOS_PER_ROW = 1_000_000;

  private final TimeSource clock;
  private double nanosPerRow;
  private long measuredAt;
  private int minBatchRows = MIN_BATCH_ROWS;
  private int probeRowCount = MAX_BATCH_ROWS;
  private long probeNanos;

  WriteRate(TimeSource clock) {
    this.clock = clock;
  }

  void recordWrite(int rowCount, long elapsedNanos) {
    if (rowCount >= MIN_BATCH_ROWS) {
      double sample = Math.max(1, (double) elapsedNanos / rowCount);
      // A geometric mean recovers quickly from an outlier.
      nanosPerRow = hasEstimate() ? Math.sqrt(nanosPerRow * sample) : sample;
      measuredAt = clock.nanoTime();
      adjustMinBatchRows(rowCount, elapsedNanos);
    }
  }

  /**
   * If each commit is slow, small batches would lower the throughput without shortening a round. So
   * the smallest batch doubles for as long as that does not make it much slower.
   */
  private void adjustMinBatchRows(int rowCount, long elapsedNanos) {
    if (estimateRowCount(TARGET_BATCH_TIME) > minBatchRows) {
      minBatchRows = MIN_BATCH_ROWS;
    } else if (rowCount >= minBatchRows) {
      boolean slowedByRows = rowCount > 1.5 * probeRowCount && elapsedNanos > 1.4 * probeNanos;
      minBatchRows =
          Math.clamp(
              slowedByRows ? minBatchRows / 4 : minBatchRows * 2, MIN_BATCH_ROWS, MAX_BATCH_ROWS);
      probeRowCount = rowCount;
      probeNanos = elapsedNanos;
    }
  }

  double getNanosPerRow() {
    return hasEstimate() ? nanosPerRow : INITIAL_NANOS_PER_ROW;
  }

  long estimateRowCount(Duration duration) {
    return (long) (duration.toNanos() / getNanosPerRow());
  }

  /** The size of a batch, which bounds how long a new event waits for the writer. */
  int getBatchRowLimit() {
    return Math.clamp(estimateRowCount(TARGET_BATCH_TIME), minBatchRows, MAX_BATCH_ROWS);
  }

  private boolean hasEstimate() {
    return nanosPerRow > 0 && clock.nanoTime() - measuredAt < MAX_ESTIMATE_AGE.toNanos();
  }
}
