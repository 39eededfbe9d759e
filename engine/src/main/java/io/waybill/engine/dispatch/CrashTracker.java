package io.waybill.engine.dispatch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.waybill.JobId;
import io.waybill.engine.client.Delivery;
import io.waybill.internal.time.TimeSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Identifies a job that kills the JVM. Each slot records its job in a memory-mapped file, which
 * costs no system call and outlives the process. Jobs that were running during two crashes then run
 * one at a time, so a third crash has a single suspect.
 */
final class CrashTracker {
  private static final int CRASH_LIMIT = 3;
  private static final int ENTRY_COUNT = 16_384;

  // An entry is a job id, its start time, and its crash count if the JVM dies now.
  private static final int ENTRY_BYTES = 32;
  private static final int START_TIME_OFFSET = 16;
  private static final int CRASH_COUNT_OFFSET = 24;
  private static final Duration ENTRY_RETENTION = Duration.ofDays(7);

  private record Suspect(ByteBuffer entry, int crashCount) {}

  /** Held while a job runs for which {@link #isRedeliveredAfterNodeLosses} is true. */
  final ReentrantLock redeliveredJobLock = new ReentrantLock();

  // Held during a suspect's last allowed start. Taken after redeliveredJobLock.
  private final ReentrantLock lastStartLock = new ReentrantLock();
  private final Map<JobId, Suspect> suspects = new ConcurrentHashMap<>();
  private final Deque<ByteBuffer> freeEntries = new ConcurrentLinkedDeque<>();
  private final ByteBuffer file;
  private final TimeSource clock;

  CrashTracker(Path path, TimeSource clock) throws IOException {
    this.clock = clock;
    try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE)) {
      file = channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) ENTRY_COUNT * ENTRY_BYTES);
    }
    long retentionStart = clock.millis() - ENTRY_RETENTION.toMillis();
    for (int i = 0; i < ENTRY_COUNT; i++) {
      ByteBuffer entry = file.slice(i * ENTRY_BYTES, ENTRY_BYTES);
      int crashCount = entry.getInt(CRASH_COUNT_OFFSET);
      if (crashCount > 0 && entry.getLong(START_TIME_OFFSET) > retentionStart) {
        suspects.put(
            new JobId(new UUID(entry.getLong(0), entry.getLong(8))),
            new Suspect(entry, crashCount));
      } else {
        freeEntries.add(entry.putInt(CRASH_COUNT_OFFSET, 0));
      }
    }
  }

  /**
   * A lost node's file may never be read again, but the broker's delivery count includes each node
   * that was lost while it held the job. Prefetched jobs are counted too, so such jobs run one at a
   * time, and each start is claimed in the database.
   */
  static boolean isRedeliveredAfterNodeLosses(Delivery delivery) {
    return delivery.deliveryCount() >= CRASH_LIMIT;
  }

  boolean hasReachedCrashLimit(JobId jobId) {
    Suspect suspect = suspects.get(jobId);
    return suspect != null && suspect.crashCount >= CRASH_LIMIT;
  }

  void clearCrashCount(JobId jobId) {
    Suspect suspect = suspects.remove(jobId);
    if (suspect != null) {
      freeEntries.push(suspect.entry.putInt(CRASH_COUNT_OFFSET, 0));
    }
  }

  /** Slots beyond the file's capacity are not tracked. */
  Slot acquireSlot() {
    ByteBuffer entry = freeEntries.poll();
    return new Slot(entry == null ? ByteBuffer.allocate(ENTRY_BYTES) : entry);
  }

  /** Clears the file, so that a clean shutdown does not count as a crash. */
  void close() {
    file.put(0, new byte[file.capacity()]);
  }

  final class Slot implements AutoCloseable {
    private final ByteBuffer entry;

    private Slot(ByteBuffer entry) {
      this.entry = entry;
    }

    void recordStart(JobId jobId) {
      Suspect suspect = suspects.get(jobId);
      if (suspect == null) {
        entry
            .putLong(0, jobId.uuid().getMostSignificantBits())
            .putLong(8, jobId.uuid().getLeastSignificantBits());
        entry.putLong(START_TIME_OFFSET, clock.millis()).putInt(CRASH_COUNT_OFFSET, 1);
        return;
      }
      if (suspect.crashCount == CRASH_LIMIT - 1) {
        lastStartLock.lock();
      }
      suspect.entry.putInt(CRASH_COUNT_OFFSET, suspect.crashCount + 1);
    }

    void recordEnd(JobId jobId) {
      entry.putInt(CRASH_COUNT_OFFSET, 0);
      clearCrashCount(jobId);
      if (lastStartLock.isHeldByCurrentThread()) {
        lastStartLock.unlock();
      }
    }

    @Override
    public void close() {
      freeEntries.push(entry);
    }
  }
}
