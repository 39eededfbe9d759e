package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.server.history.statistics.ActivityStatistics;
import io.waybill.server.history.statistics.CompletionMetrics;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.DependencyRollup;
import io.waybill.server.history.store.EventMerger;
import io.waybill.server.history.store.FailureCauseRepository;
import io.waybill.server.history.store.JobGroupCounts;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.PartitionCounts;
import io.waybill.server.history.store.Rollup;
import io.waybill.server.history.store.SearchTermChanges;
import io.waybill.server.history.store.SearchTerms;
import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.history.workflow.WorkflowEventWriter;
import io.waybill.server.persistence.Database;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.wire.event.LedgerEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.StatelessSession;

/**
 * Writes a batch of events, grouped by job, in one transaction. Called only by the ledger thread.
 */
@ApplicationScoped
public class HistoryWriter {
  /** The lock that a transaction acquires before it modifies job rows. */
  public static final String LOCK_NAME = "history";

  @Inject Database database;
  @Inject CompletionMetrics completionMetrics;
  @Inject Cluster cluster;
  @Inject HoldWakeups holdWakeups;

  private volatile boolean hasDependents;

  /**
   * Writes the batch and returns the resulting rows.
   *
   * @param assumeNew skips the lookup of jobs whose send is in the batch; if one already exists,
   *     the primary key fails the batch
   */
  public List<JobRow> writeBatch(Map<JobId, List<LedgerEvent>> allEvents, boolean assumeNew) {
    var workflowWriter = new WorkflowEventWriter();
    var groupCounts = new JobGroupCounts();
    var dependencies = new DependencyRollup(groupCounts);
    Map<JobId, List<LedgerEvent>> batch =
        groupCounts.applyGroupEvents(workflowWriter.extractEvents(allEvents));
    List<UUID> idsToLoad = new ArrayList<>();
    batch.forEach((id, events) -> {
      if (!assumeNew || !(events.getFirst() instanceof LedgerEvent.Submitted)) {
        idsToLoad.add(id.uuid());
      }
    });
    var activityCounts = new ActivityStatistics.Accumulator();
    List<JobRow> rows =
        database.callInTransaction(session -> {
          // A node that the broker has disconnected may still be writing its last batch.
          cluster.lockForTransaction(session, LOCK_NAME);
          workflowWriter.writeEvents(session);
          return writeBatch(
              session,
              batch,
              JobRepository.readRows(session, idsToLoad),
              activityCounts,
              groupCounts,
              dependencies);
        });
    completionMetrics.add(activityCounts.metricsByQueue);
    hasDependents = dependencies.hasDependents();
    if (dependencies.hasWakeups() || workflowWriter.hasSignals()) {
      holdWakeups.notifyListener();
    }
    return rows;
  }

  /** Whether a held job was waiting for another job or a group when the last batch was written. */
  public boolean hasDependents() {
    return hasDependents;
  }

  private static List<JobRow> writeBatch(
      StatelessSession session,
      Map<JobId, List<LedgerEvent>> batch,
      List<JobRow> existing,
      ActivityStatistics.Accumulator activityCounts,
      JobGroupCounts groupCounts,
      DependencyRollup dependencies) {
    Map<UUID, JobRow> existingById = new HashMap<>();
    existing.forEach(row -> existingById.put(row.getUuid(), row));
    var merger = new EventMerger();
    var partitionCounts = new PartitionCounts();
    List<Rollup> rollups =
        List.of(
            partitionCounts, new FailureCauseRepository.Accumulator(), groupCounts, dependencies);
    List<JobRow> rows = new ArrayList<>(batch.size());
    var termChanges = new SearchTermChanges();
    batch.forEach((id, events) -> {
      JobRow existingRow = existingById.get(id.uuid());
      JobRow row =
          existingRow == null || EventMerger.isOrphanRow(existingRow, events)
              ? EventMerger.createRow(id)
              : existingRow;
      Set<SearchTerms.Term> termsBefore =
          existingRow == null ? Set.of() : SearchTerms.extractTerms(existingRow);
      long previousChangedAt = row.isComplete() ? row.getChangedAt() : 0;
      if (existingRow != null) {
        rollups.forEach(rollup -> rollup.countRow(existingRow, -1));
      }
      events.forEach(event -> merger.applyEvent(row, event));
      rollups.forEach(rollup -> rollup.countRow(row, 1));
      if (row.isComplete() && row.getChangedAt() != previousChangedAt) {
        activityCounts.countRow(row);
      }
      termChanges.addChange(row, termsBefore, SearchTerms.extractTerms(row));
      rows.add(row);
    });
    JobRepository.replaceRows(session, List.copyOf(existingById.keySet()), rows, partitionCounts);
    termChanges.writeChanges(session);
    BodyStore.writeBodies(session, merger.getLargeBodies());
    rollups.forEach(rollup -> rollup.writeCounts(session));
    activityCounts.writeCounts(session);
    return rows;
  }
}
