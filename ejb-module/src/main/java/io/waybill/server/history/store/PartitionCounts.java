package io.waybill.server.history.store;

import io.waybill.JobState;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.JobIdGenerator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Job counts by queue, action, submitter and state. Each combination is one partition of the job
 * index.
 */
public final class PartitionCounts implements Rollup {
  /** No job in the partition was submitted after {@code newestSubmittedAt}. */
  public record Partition(
      long id,
      String queue,
      String action,
      String submitter,
      JobState state,
      long jobCount,
      long newestSubmittedAt) {}

  private record PartitionKey(String queue, String action, String submitter, String state) {}

  private static final class Delta {
    final long id;
    long jobCount;
    long newestSubmittedAt;
    long oldestSubmittedAt = Long.MAX_VALUE;

    Delta(PartitionKey key) {
      id =
          JobIdGenerator.hash(
                  String.join(
                      "\n", key.queue, BatchSql.sanitize(key.action), key.submitter, key.state))
              .getMostSignificantBits();
    }
  }

  private final Map<PartitionKey, Delta> deltas = new HashMap<>();

  /** Returns the partitions of the rows that have their Submitted event. */
  public static List<Partition> readComplete(StatelessSession session) {
    return readAll(session).stream().filter(partition -> !partition.submitter.isEmpty()).toList();
  }

  public static List<Partition> readAll(StatelessSession session) {
    return SqlQueries.selectRows(
        session,
        "select lane, queue, action, submitter, state, jobs, newest from lane_count where jobs > 0",
        row ->
            new Partition(
                row.getLong("lane"),
                row.getString("queue"),
                row.getString("action"),
                row.getString("submitter"),
                JobState.parse(row.getString("state")),
                row.getLong("jobs"),
                row.getLong("newest")));
  }

  long getPartitionId(JobRow row) {
    return getDelta(row).id;
  }

  private Delta getDelta(JobRow row) {
    return deltas.computeIfAbsent(
        new PartitionKey(row.queue, row.action, row.submitter, row.state), Delta::new);
  }

  @Override
  public void countRow(JobRow row, int sign) {
    Delta delta = getDelta(row);
    delta.jobCount += sign;
    if (sign > 0) {
      delta.oldestSubmittedAt = Math.min(delta.oldestSubmittedAt, row.submittedAt);
    }
    delta.newestSubmittedAt = Math.max(delta.newestSubmittedAt, row.submittedAt);
  }

  @Override
  public void writeCounts(StatelessSession session) {
    BatchSql.updateOrInsert(
        session,
        "update lane_count set jobs = jobs + ?, newest = greatest(newest, ?), bodies_from = least(bodies_from, ?), queue = ?, action = ?, submitter = ?, state = ? where lane = ?",
        "insert into lane_count (jobs, newest, bodies_from, queue, action, submitter, state, lane) values (?,?,?,?,?,?,?,?)",
        deltas.entrySet().stream()
            .map(entry ->
                new @Nullable Object[] {
                  entry.getValue().jobCount,
                  entry.getValue().newestSubmittedAt,
                  entry.getValue().oldestSubmittedAt,
                  entry.getKey().queue,
                  entry.getKey().action,
                  entry.getKey().submitter,
                  entry.getKey().state,
                  entry.getValue().id
                })
            .toList());
  }
}
