package io.waybill.server.history.ledger;

import io.waybill.JobId;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.SplittableRandom;

/**
 * A sequence of Bloom filters over the backlog's job ids, which gives an upper bound on each job's
 * position in about three bytes. Not thread-safe.
 */
final class JobIdFilter {
  // These give a false positive rate of 6 in a million per segment.
  private static final int SEGMENT_BITS = 1 << 20;
  private static final int SEGMENT_CAPACITY = 40_000;
  private static final int HASH_COUNT = 12;

  // 32 MiB. Beyond that the last segment overfills, which only makes more flushes wait.
  private static final int MAX_SEGMENTS = 256;

  private static final class Segment {
    final BitSet bits = new BitSet(SEGMENT_BITS);
    long idCount;
    long lastPosition;
  }

  private final Deque<Segment> segments = new ArrayDeque<>();

  /** {@code position} must not decrease. */
  void addId(JobId id, long position) {
    if (segments.isEmpty()
        || (segments.getLast().idCount >= SEGMENT_CAPACITY && segments.size() < MAX_SEGMENTS)) {
      segments.add(new Segment());
    }
    Segment segment = segments.getLast();
    for (int index : computeBitIndexes(id)) {
      segment.bits.set(index);
    }
    segment.idCount++;
    segment.lastPosition = position;
  }

  /** Returns a position at or after the last one of {@code id}, or 0 if it is absent. */
  long findPosition(JobId id) {
    int[] indexes = computeBitIndexes(id);
    return segments.reversed().stream()
        .filter(segment -> Arrays.stream(indexes).allMatch(segment.bits::get))
        .mapToLong(segment -> segment.lastPosition)
        .findFirst()
        .orElse(0);
  }

  void removeThrough(long position) {
    while (!segments.isEmpty() && segments.getFirst().lastPosition <= position) {
      segments.removeFirst();
    }
  }

  private static int[] computeBitIndexes(JobId id) {
    var random =
        new SplittableRandom(
            31 * id.uuid().getMostSignificantBits() + id.uuid().getLeastSignificantBits());
    int[] indexes = new int[HASH_COUNT];
    Arrays.setAll(indexes, _ -> random.nextInt(SEGMENT_BITS));
    return indexes;
  }
}
