package io.waybill.broker.hold;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that the waiting jobs of all queues may use together. */
public final class MemoryBudget {
  private static final long MAX_CHUNK_BYTES = 4 << 20;

  private final long maxBytes;
  private final AtomicLong usedBytes = new AtomicLong();

  public MemoryBudget(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public boolean isExceeded() {
    return usedBytes.get() > maxBytes;
  }

  /** Whether the use is too close to the limit to read a chunk from disk without exceeding it. */
  public boolean isNearlyExceeded() {
    return usedBytes.get() > maxBytes - getChunkBytes();
  }

  /** How much moves between memory and disk in one step. */
  public long getChunkBytes() {
    return Math.min(MAX_CHUNK_BYTES, maxBytes / 8);
  }

  void addUsage(long bytes) {
    usedBytes.addAndGet(bytes);
  }
}
