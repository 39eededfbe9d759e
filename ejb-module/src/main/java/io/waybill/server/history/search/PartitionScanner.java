package io.waybill.server.history.search;

import io.waybill.JobState;
import io.waybill.server.history.store.PartitionCounts.Partition;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.hibernate.StatelessSession;

/**
 * Scans the job index. There may be thousands of partitions, so one statement reads many of them.
 */
final class PartitionScanner {
  // An array subquery is the only form of lateral join that both databases support.
  private static final String PARTITION_HEAD_SUBQUERY =
      "array(select j.%s from job j where j.lane = l.lane and j.submitted_at > ? and j.submitted_at < ?"
          + " order by j.lane %2$s, j.submitted_at %2$s fetch first %3$d rows only)";

  private static final String PARTITION_COUNT_SUBQUERY =
      "(select count(*) from job j where j.lane = l.lane and j.submitted_at > ? and j.submitted_at < ?)";

  private interface RowReader {
    void readRow(ResultSet partition) throws SQLException;
  }

  private record Entry(long partitionId, long submittedAt) {}

  private final StatelessSession session;

  PartitionScanner(StatelessSession session) {
    this.session = session;
  }

  /** Returns the first {@code limit} jobs across all {@code partitions}, in order. */
  List<IndexEntry> findFirst(List<Partition> partitions, TimeRange fullRange, int limit) {
    // The index does not contain the id, so rows are read only after the timestamps have been
    // selected.
    List<Entry> firstEntries = findFirstTimestamps(partitions, fullRange, limit);
    if (firstEntries.isEmpty()) {
      return List.of();
    }
    List<IndexEntry> indexEntries = new ArrayList<>();
    queryPartitions(
        List.of("submitted_at", "id"),
        firstEntries.stream().map(Entry::partitionId).distinct().toList(),
        fullRange.upToInclusive(firstEntries.getLast().submittedAt),
        limit,
        partition -> {
          List<Long> timestamps = readArrayColumn(partition, 2, Long.class);
          List<UUID> ids = readArrayColumn(partition, 3, UUID.class);
          for (int i = 0; i < Math.min(timestamps.size(), ids.size()); i++) {
            indexEntries.add(new IndexEntry(timestamps.get(i), ids.get(i)));
          }
        });
    return indexEntries.stream()
        .sorted(fullRange.createComparator(IndexEntry::submittedAt))
        .limit(limit)
        .toList();
  }

  /** Counts the jobs of {@code partitions} within {@code range}, up to {@code maxCount}. */
  int countJobs(List<Partition> partitions, TimeRange range, int maxCount) {
    int count = 0;
    for (List<Partition> group :
        splitIntoGrowingGroups(
            partitions.stream()
                .sorted(Comparator.comparingLong(Partition::jobCount).reversed())
                .toList())) {
      count += count < maxCount ? readTimestamps(group, range, maxCount - count).size() : 0;
    }
    return Math.min(count, maxCount);
  }

  /** Counts all jobs of {@code partitions} within {@code range}, by state. */
  Map<JobState, Long> countByState(List<Partition> partitions, TimeRange range) {
    Map<Long, JobState> states =
        partitions.stream().collect(Collectors.toMap(Partition::id, Partition::state));
    Map<JobState, Long> counts = JobSearcher.createZeroCounts();
    selectPerPartition(
        List.of(PARTITION_COUNT_SUBQUERY),
        List.copyOf(states.keySet()),
        range,
        partition ->
            counts.merge(states.get(partition.getLong(1)), partition.getLong(2), Long::sum));
    return counts;
  }

  // Once {@code limit} entries are found, later partitions are queried only for entries that
  // precede the last one.
  private List<Entry> findFirstTimestamps(
      List<Partition> partitions, TimeRange fullRange, int limit) {
    TimeRange range = fullRange;
    List<Entry> firstEntries = new ArrayList<>();
    for (List<Partition> group : splitIntoGrowingGroups(partitions)) {
      firstEntries.addAll(readTimestamps(group, range, limit));
      firstEntries.sort(range.createComparator(Entry::submittedAt));
      if (firstEntries.size() >= limit) {
        firstEntries.subList(limit, firstEntries.size()).clear();
        range = range.before(firstEntries.get(limit - 1).submittedAt);
      }
    }
    return firstEntries;
  }

  /** The time range narrows after each group, so each group can be larger than the previous one. */
  private static List<List<Partition>> splitIntoGrowingGroups(List<Partition> partitions) {
    List<List<Partition>> groups = new ArrayList<>();
    for (int offset = 0; offset < partitions.size(); offset = 4 * offset + 1) {
      groups.add(partitions.subList(offset, Math.min(partitions.size(), 4 * offset + 1)));
    }
    return groups;
  }

  private List<Entry> readTimestamps(
      List<Partition> partitions, TimeRange range, int limitPerPartition) {
    List<Entry> entries = new ArrayList<>();
    queryPartitions(
        List.of("submitted_at"),
        partitions.stream()
            .filter(partition -> partition.newestSubmittedAt() > range.low())
            .map(Partition::id)
            .toList(),
        range,
        limitPerPartition,
        partition -> {
          for (long timestamp : readArrayColumn(partition, 2, Long.class)) {
            entries.add(new Entry(partition.getLong(1), timestamp));
          }
        });
    return entries;
  }

  /** Passes {@code reader} one row per partition: its id, then an array for each column. */
  private void queryPartitions(
      List<String> columns,
      List<Long> partitionIds,
      TimeRange range,
      int limitPerPartition,
      RowReader reader) {
    selectPerPartition(
        columns.stream()
            .map(column ->
                PARTITION_HEAD_SUBQUERY.formatted(
                    column, range.getSqlDirection(), limitPerPartition))
            .toList(),
        partitionIds,
        range,
        reader);
  }

  /** Each subquery takes the two bounds of {@code range} as its parameters. */
  private void selectPerPartition(
      List<String> subqueries, List<Long> partitionIds, TimeRange range, RowReader reader) {
    if (partitionIds.isEmpty()) {
      return;
    }
    String sql =
        subqueries.stream()
            .collect(
                Collectors.joining(
                    ", ", "select l.lane, ", " from unnest(cast(? as bigint array)) l(lane)"));
    session.doWork(connection -> {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        int parameterIndex = 1;
        while (parameterIndex <= 2 * subqueries.size()) {
          statement.setLong(parameterIndex++, range.low());
          statement.setLong(parameterIndex++, range.high());
        }
        statement.setArray(
            parameterIndex, connection.createArrayOf("bigint", partitionIds.toArray()));
        try (ResultSet rows = statement.executeQuery()) {
          while (rows.next()) {
            reader.readRow(rows);
          }
        }
      }
    });
  }

  private static <T> List<T> readArrayColumn(ResultSet row, int column, Class<T> elementType)
      throws SQLException {
    return Arrays.stream((Object[]) row.getArray(column).getArray())
        .map(elementType::cast)
        .toList();
  }
}
