package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.server.persistence.BatchSql;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.GroupChanged;
import io.waybill.wire.message.HybridClock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Maintains job groups and their member counts. A group's first event or member creates it. */
public final class JobGroupCounts implements Rollup {
  private static final String UPDATE_GROUP =
      """
      update job_group set version = version + 1, stored_jobs = stored_jobs + ?,
        sealed = (sealed or cast(? as boolean)), changed_at = ?,
        submitter = case when created_at > ? then cast(? as varchar) else submitter end,
        created_at = least(created_at, ?)
      where id = ?
      """;

  private static final String INSERT_GROUP =
      """
      insert into job_group (stored_jobs, sealed, changed_at, version, submitter, created_at, id)
      values (?,?,?,?,?,?,?)
      """;

  private record CountKey(
      UUID groupId, String queue, String submitter, String state, boolean dismissed) {}

  private static final class GroupDelta {
    long storedJobCount;
    boolean sealed;
    long createdAt = Long.MAX_VALUE;
    String submitter = "";
  }

  private final Map<UUID, GroupDelta> groupDeltas = new HashMap<>();
  private final Map<CountKey, Long> countDeltas = new HashMap<>();

  /** Applies the events of groups in {@code batch}, and returns the events of jobs. */
  public Map<JobId, List<LedgerEvent>> applyGroupEvents(Map<JobId, List<LedgerEvent>> batch) {
    for (List<LedgerEvent> events : batch.values()) {
      for (LedgerEvent event : events) {
        if (event instanceof GroupChanged(long timestamp, JobId id, String submitter, var sealed)) {
          getDelta(id, timestamp, submitter).sealed |= sealed;
        }
      }
    }
    if (groupDeltas.isEmpty()) {
      return batch;
    }
    Map<JobId, List<LedgerEvent>> jobEvents = new LinkedHashMap<>(batch);
    jobEvents.replaceAll(
        (_, events) -> events.stream().filter(event -> !(event instanceof GroupChanged)).toList());
    jobEvents.values().removeIf(List::isEmpty);
    return jobEvents;
  }

  @Override
  public void countRow(JobRow row, int sign) {
    JobId groupId = row.getDecodedHeaders().getGroupId();
    if (groupId != null) {
      GroupDelta delta = getDelta(groupId, row.submittedAt, row.submitter);
      delta.storedJobCount += sign;
      delta.sealed |= WorkflowProperties.sealsGroup(row.getDecodedHeaders().values());
      addCount(groupId, row, row.getJobState().isFailure() && !row.isUnhandledFailure(), sign);
    }
  }

  /** A deleted member stays counted. If it failed, it counts as dismissed: no retry can follow. */
  void countDeletion(JobRow row) {
    JobId groupId = row.getDecodedHeaders().getGroupId();
    if (groupId != null) {
      countRow(row, -1);
      addCount(groupId, row, row.getJobState().isFailure(), 1);
    }
  }

  private void addCount(JobId groupId, JobRow row, boolean dismissed, long jobCount) {
    countDeltas.merge(
        new CountKey(groupId.uuid(), row.queue, row.submitter, row.state, dismissed),
        jobCount,
        Long::sum);
  }

  // The earliest sender owns the group, in whichever order the events are written.
  private GroupDelta getDelta(JobId groupId, long timestamp, String submitter) {
    GroupDelta delta = groupDeltas.computeIfAbsent(groupId.uuid(), _ -> new GroupDelta());
    if (timestamp < delta.createdAt) {
      delta.createdAt = timestamp;
      delta.submitter = submitter;
    }
    return delta;
  }

  @Override
  public void writeCounts(StatelessSession session) {
    if (groupDeltas.isEmpty()) {
      return;
    }
    long now = HybridClock.nextTimestamp();
    BatchSql.updateOrInsert(
        session,
        UPDATE_GROUP,
        INSERT_GROUP,
        groupDeltas.entrySet().stream()
            .map(entry -> toColumnValues(entry.getKey(), entry.getValue(), now))
            .toList());
    BatchSql.updateOrInsert(
        session,
        "update job_group_count set jobs = jobs + ? where group_id = ? and queue = ? and submitter = ? and state = ? and dismissed = ?",
        "insert into job_group_count (jobs, group_id, queue, submitter, state, dismissed) values (?,?,?,?,?,?)",
        countDeltas.entrySet().stream()
            .filter(entry -> entry.getValue() != 0)
            .map(entry -> toColumnValues(entry.getKey(), entry.getValue()))
            .toList());
  }

  private static @Nullable Object[] toColumnValues(UUID id, GroupDelta delta, long now) {
    return new @Nullable Object[] {
      delta.storedJobCount, delta.sealed, now, delta.createdAt, delta.submitter, delta.createdAt, id
    };
  }

  private static @Nullable Object[] toColumnValues(CountKey key, long jobCount) {
    return new @Nullable Object[] {
      jobCount, key.groupId, key.queue, key.submitter, key.state, key.dismissed
    };
  }

  List<UUID> getChangedGroupIds() {
    return List.copyOf(groupDeltas.keySet());
  }
}
