package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.SqlQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Records a wakeup for each finished job or group that a hold waits for, and pins the dependencies
 * of unfinished jobs against retention. It must be written after its {@link JobGroupCounts}.
 */
public final class DependencyRollup implements Rollup {
  private final JobGroupCounts groupCounts;
  private final List<UUID> finishedIds = new ArrayList<>();
  private final Map<UUID, Long> pinDeltas = new HashMap<>();
  private boolean hasDependents;
  private boolean hasWakeups;

  public DependencyRollup(JobGroupCounts groupCounts) {
    this.groupCounts = groupCounts;
  }

  @Override
  public void countRow(JobRow row, int sign) {
    if (!row.getJobState().isFinished()) {
      for (JobId id : row.getDecodedHeaders().dependencyIds()) {
        pinDeltas.merge(id.uuid(), (long) sign, Long::sum);
      }
    } else if (sign > 0) {
      finishedIds.add(row.id);
    }
  }

  @Override
  public void writeCounts(StatelessSession session) {
    writePins(session);
    // A hold that this transaction misses is evaluated after a ledger flush, which follows it.
    hasDependents = BatchSql.hasRows(session, "job_dependency");
    if (!hasDependents) {
      return;
    }
    JobGroupRepository.readGroups(session, groupCounts.getChangedGroupIds()).values().stream()
        .filter(StoredJobGroup::appearsFinished)
        .forEach(group -> finishedIds.add(group.id().uuid()));
    List<UUID> awaitedIds = new ArrayList<>();
    JobRepository.forEachChunk(
        finishedIds,
        chunk ->
            awaitedIds.addAll(
                SqlQueries.selectRows(
                    session,
                    "select distinct dependency_id from job_dependency where dependency_id = any(?)",
                    row -> row.getObject(1, UUID.class),
                    (Object) chunk)));
    HoldWakeups.insertWakeups(session, awaitedIds);
    hasWakeups = !awaitedIds.isEmpty();
  }

  private void writePins(StatelessSession session) {
    pinDeltas.values().removeIf(delta -> delta == 0);
    if (pinDeltas.isEmpty()) {
      return;
    }
    BatchSql.updateOrInsert(
        session,
        "update dependency_pin set dependent_count = dependent_count + ? where dependency_id = ?",
        "insert into dependency_pin (dependent_count, dependency_id) values (?,?)",
        pinDeltas.entrySet().stream()
            .map(entry -> new @Nullable Object[] {entry.getValue(), entry.getKey()})
            .toList());
    pinDeltas.values().removeIf(delta -> delta > 0);
    JobRepository.forEachChunk(
        List.copyOf(pinDeltas.keySet()),
        chunk ->
            BatchSql.executeForIds(
                session,
                "delete from dependency_pin where dependency_id = any(?) and dependent_count <= 0",
                List.of(chunk)));
  }

  /** Whether any hold waited for a job, a group or a signal when this was written. */
  public boolean hasDependents() {
    return hasDependents;
  }

  public boolean hasWakeups() {
    return hasWakeups;
  }
}
