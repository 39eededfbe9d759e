package io.waybill.broker.hold;

import io.waybill.JobId;
import java.util.ArrayList;
import java.util.List;

/** An entry in one of a queue's indexes, which share one sorted map. */
public record IndexKey(Index index, String name, long major, long minor, long sequence)
    implements Comparable<IndexKey> {

  /** The hold file stores the ordinal, so only append. */
  public enum Index {
    /** The jobs that wait only for a consumer: by lane, priority and round. */
    READY,
    DUE,
    EXPIRY,
    /** By order key: the jobs that are due, or have started before. */
    ORDER,
    /** By fairness key: the jobs that wait for its limit. */
    LIMITED,
    /** By fairness key and priority: the rounds that its jobs have taken. */
    ROUND,
    UNIQUE,
    /** Only in the hold file; memory has a hash map. */
    ID
  }

  private static final int LANE_SHIFT = 8;

  /** Sorts before every entry with this index, name and major value. */
  public static IndexKey lowest(Index index, String name, long major) {
    return new IndexKey(index, name, major, Long.MIN_VALUE, Long.MIN_VALUE);
  }

  /** Sorts before every entry with this index and name. */
  public static IndexKey lowest(Index index, String name) {
    return lowest(index, name, Long.MIN_VALUE);
  }

  /** Sorts after every entry with this index, name and major value. */
  public static IndexKey highest(Index index, String name, long major) {
    return new IndexKey(index, name, major, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  public static IndexKey lowestInLane(int lane) {
    return lowest(Index.READY, "", (long) lane << LANE_SHIFT);
  }

  public static IndexKey ofReadyJob(QueuedJob job) {
    long major = ((long) job.getLane() << LANE_SHIFT) + QueuedJob.MAX_PRIORITY - job.priority;
    return new IndexKey(Index.READY, "", major, job.round, job.sequence);
  }

  public static IndexKey ofOrderedJob(String orderKey, QueuedJob job) {
    return new IndexKey(Index.ORDER, orderKey, job.resumed ? 0 : 1, 0, job.sequence);
  }

  static IndexKey ofId(JobId id, long sequence) {
    return new IndexKey(
        Index.ID,
        "",
        id.uuid().getMostSignificantBits(),
        id.uuid().getLeastSignificantBits(),
        sequence);
  }

  /** The entries that follow from the job's state, except that of {@link Index#ID}. */
  static List<IndexKey> listKeys(QueuedJob job) {
    List<IndexKey> keys = new ArrayList<>(2);
    int rank = QueuedJob.MAX_PRIORITY - job.priority;
    switch (job.condition) {
      case CONSUMER -> keys.add(ofReadyJob(job));
      case DUE_TIME -> keys.add(new IndexKey(Index.DUE, "", job.dueAt, rank, job.sequence));
      case KEY_LIMIT ->
          keys.add(new IndexKey(Index.LIMITED, job.fairnessKey, rank, job.round, job.sequence));
      case ORDER_KEY -> {}
    }
    if (job.orderKey != null && (job.resumed || job.condition != QueueCondition.DUE_TIME)) {
      keys.add(ofOrderedJob(job.orderKey, job));
    }
    if (!job.fairnessKey.isEmpty()
        && (job.condition == QueueCondition.CONSUMER
            || job.condition == QueueCondition.KEY_LIMIT)) {
      keys.add(new IndexKey(Index.ROUND, job.fairnessKey, job.priority, job.round, job.sequence));
    }
    if (job.expiresAt != 0) {
      keys.add(new IndexKey(Index.EXPIRY, "", job.expiresAt, 0, job.sequence));
    }
    if (job.uniqueKey != null) {
      keys.add(new IndexKey(Index.UNIQUE, job.uniqueKey, 0, 0, job.sequence));
    }
    return keys;
  }

  /** For {@link Index#READY}. */
  public int getLane() {
    return (int) (major >> LANE_SHIFT);
  }

  /** For {@link Index#READY}: 0 for the highest priority. */
  public int getPriorityRank() {
    return (int) (major & ((1 << LANE_SHIFT) - 1));
  }

  /** The lowest key that sorts after this one. */
  public IndexKey getSuccessor() {
    return new IndexKey(index, name, major, minor, sequence + 1);
  }

  @Override
  public int compareTo(IndexKey other) {
    if (index != other.index) {
      return index.compareTo(other.index);
    }
    int order = name.compareTo(other.name);
    order = order != 0 ? order : Long.compare(major, other.major);
    order = order != 0 ? order : Long.compare(minor, other.minor);
    return order != 0 ? order : Long.compare(sequence, other.sequence);
  }
}
