package io.waybill.server.history.retention;

import io.waybill.server.history.ledger.HistoryWriter;
import io.waybill.server.history.store.JobDeleter;
import io.waybill.server.history.store.JobReferences;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.PartitionCounts;
import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.history.store.RetentionRepository;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.persistence.Database;
import io.waybill.server.runtime.cluster.Cluster;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Scans the job index oldest first, in bounded chunks, and deletes what has passed its retention
 * period.
 */
@ApplicationScoped
public class RetentionScanner {
  /** The initial scan position. */
  public static final long SCAN_START = -1;

  /** The part of a job to delete. */
  public enum Part {
    ROW,
    BODY
  }

  /** No job submitted after {@code before} is due for deletion. */
  public record Rule(long before, Predicate<JobRow> isDue) {}

  /** The number of rows scanned, and the submission time of the last one. */
  public record ScanResult(int rowCount, long lastSubmittedAt) {}

  private record RowVersion(UUID id, long changedAt, boolean hasBodies) {}

  @Inject Database database;
  @Inject Cluster cluster;

  /** Returns all partitions, including those of rows that have no Submitted event. */
  public List<Partition> listPartitions() {
    return database.read(PartitionCounts::readAll);
  }

  /** Must be called only by the ledger thread. */
  public ScanResult pruneChunk(Partition partition, Part part, Rule rule, long after, int maxRows) {
    long bodyWatermark =
        part == Part.BODY
            ? database.read(session -> RetentionRepository.readBodyWatermark(session, partition))
            : 0;
    long from = Math.max(after, bodyWatermark - 1);
    List<JobRow> rows =
        database.read(session ->
            RetentionRepository.readChunk(session, partition, from, rule.before, maxRows));
    if (rows.isEmpty()) {
      return new ScanResult(0, from);
    }
    long lastSubmittedAt = rows.getLast().getSubmittedAt();
    List<JobRow> candidates = part == Part.ROW ? rows : selectRowsWithBodies(rows);
    List<JobRow> dueRows = candidates.stream().filter(rule.isDue).toList();
    if (part == Part.ROW && dueRows.isEmpty()) {
      return new ScanResult(rows.size(), lastSubmittedAt);
    }
    database.runInCleanupTransaction(session -> {
      if (cluster.lockForTransaction(session, HistoryWriter.LOCK_NAME)
          && !toRowVersions(
                  RetentionRepository.readChunk(session, partition, from, rule.before, maxRows))
              .containsAll(toRowVersions(dueRows))) {
        // Another node has become the writer since the rows were read.
        return;
      }
      Set<UUID> referencedIds = JobReferences.findReferencedIds(session, dueRows);
      List<JobRow> rowsToDelete =
          dueRows.stream().filter(row -> !referencedIds.contains(row.getUuid())).toList();
      if (part == Part.ROW) {
        JobDeleter.deleteJobs(session, rowsToDelete);
        return;
      }
      JobDeleter.deleteBodies(session, rowsToDelete);
      if (from < bodyWatermark) {
        RetentionRepository.writeBodyWatermark(
            session,
            partition,
            candidates.stream()
                .filter(row -> referencedIds.contains(row.getUuid()) || !rule.isDue.test(row))
                .mapToLong(JobRow::getSubmittedAt)
                .findFirst()
                .orElse(lastSubmittedAt + 1));
      }
    });
    return new ScanResult(rows.size(), lastSubmittedAt);
  }

  private List<JobRow> selectRowsWithBodies(List<JobRow> rows) {
    List<UUID> ids = rows.stream().map(JobRow::getUuid).toList();
    Set<UUID> workflowIds =
        database.read(session -> WorkflowRepository.findJobsWithBodies(session, ids));
    return rows.stream()
        .filter(row -> JobDeleter.hasBodies(row) || workflowIds.contains(row.getUuid()))
        .toList();
  }

  private static Set<RowVersion> toRowVersions(List<JobRow> rows) {
    return rows.stream()
        .map(row -> new RowVersion(row.getUuid(), row.getChangedAt(), JobDeleter.hasBodies(row)))
        .collect(Collectors.toSet());
  }

  /**
   * Deletes the idempotency keys of publications that created no job, and so have no job whose
   * deletion would remove them. Returns whether any expired keys were found.
   */
  public boolean deleteUnusedClaims(Instant now) {
    return database.callInCleanupTransaction(
        session -> RetentionRepository.deleteUnusedClaims(session, now));
  }
}
