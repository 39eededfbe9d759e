package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.persistence.BatchSql;
import io.waybill.wire.message.InternalProperties;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.hibernate.StatelessSession;

/** Deletes jobs, or their bodies, from the history, along with their dependent rows. */
public final class JobDeleter {
  private JobDeleter() {}

  public static void deleteJobs(StatelessSession session, List<JobRow> rows) {
    List<Rollup> rollups = List.of(new PartitionCounts(), new FailureCauseRepository.Accumulator());
    var termChanges = new SearchTermChanges();
    var groupCounts = new JobGroupCounts();
    Set<UUID> claims = new HashSet<>();
    Set<UUID> sharedClaims = new HashSet<>();
    for (JobRow row : rows) {
      rollups.forEach(rollup -> rollup.countRow(row, -1));
      groupCounts.countDeletion(row);
      termChanges.addChange(row, SearchTerms.extractTerms(row), Set.of());
      if (hasIdempotencyKey(row)) {
        (isPublicationCopy(row) ? sharedClaims : claims).add(BodyStore.getBodyId(row));
      }
    }
    List<UUID> ids = toIds(rows);
    BatchSql.executeForIds(session, "delete from job where id = any(?)", ids);
    termChanges.writeChanges(session);
    if (BatchSql.hasRows(session, "start_claim")) {
      BatchSql.executeForIds(session, "delete from start_claim where job_id = any(?)", ids);
    }
    WorkflowRepository.deleteRows(session, ids);
    deleteClaims(session, claims);
    deleteUnusedClaims(session, sharedClaims);
    deleteContents(session, rows, rows);
    rollups.forEach(rollup -> rollup.writeCounts(session));
    groupCounts.writeCounts(session);
  }

  /** A job with an idempotency key keeps its result, which a repeated request must receive. */
  public static void deleteBodies(StatelessSession session, List<JobRow> rows) {
    List<JobRow> rowsWithoutKey = rows.stream().filter(row -> !hasIdempotencyKey(row)).toList();
    String emptyBytesSql = "cast('' as bytea)";
    BatchSql.executeForIds(
        session,
        "update job set body = %1$s, result = %1$s where id = any(?)".formatted(emptyBytesSql),
        toIds(rowsWithoutKey));
    BatchSql.executeForIds(
        session,
        "update job set body = %s where id = any(?)".formatted(emptyBytesSql),
        toIds(rows.stream().filter(JobDeleter::hasIdempotencyKey).toList()));
    WorkflowRepository.deleteBodies(session, toIds(rows));
    deleteContents(session, rows, rowsWithoutKey);
  }

  public static boolean hasBodies(JobRow row) {
    return (row.bodySize > 0 && !row.isBodyDeleted())
        || (row.resultSize > 0 && !row.isResultDeleted() && !hasIdempotencyKey(row));
  }

  /** Deletes the key claims of those {@code publications} that have no remaining job. */
  static void deleteUnusedClaims(StatelessSession session, Collection<UUID> publications) {
    Set<UUID> unused = new HashSet<>(publications);
    findPublicationJobs(session, publications)
        .forEach(copy -> unused.remove(BodyStore.getBodyId(copy)));
    deleteClaims(session, unused);
  }

  private static void deleteClaims(StatelessSession session, Set<UUID> ids) {
    BatchSql.executeForIds(
        session, "delete from key_claim where job_id = any(?)", List.copyOf(ids));
  }

  // The jobs of one publication share a body, which is deleted with the last of them.
  private static void deleteContents(
      StatelessSession session, List<JobRow> bodies, List<JobRow> results) {
    List<JobRow> rowsWithLargeBody =
        bodies.stream().filter(row -> row.body == null && row.bodySize > 0).toList();
    Set<UUID> ids =
        rowsWithLargeBody.stream()
            .map(BodyStore::getBodyId)
            .collect(Collectors.toCollection(HashSet::new));
    findPublicationJobs(
            session,
            rowsWithLargeBody.stream()
                .filter(JobDeleter::isPublicationCopy)
                .map(BodyStore::getBodyId)
                .toList())
        .stream()
        .filter(copy -> !copy.isBodyDeleted())
        .forEach(copy -> ids.remove(BodyStore.getBodyId(copy)));
    // An earlier run may have left a large result behind.
    results.stream()
        .filter(row -> (row.result == null && row.resultSize > 0) || row.run > 0)
        .forEach(row -> ids.add(BodyStore.getResultId(row)));
    BatchSql.executeForIds(session, "delete from job_content where id = any(?)", List.copyOf(ids));
  }

  private static List<JobRow> findPublicationJobs(
      StatelessSession session, Collection<UUID> publications) {
    if (publications.isEmpty()) {
      return List.of();
    }
    Long[] terms =
        publications.stream()
            .map(id -> SearchTerms.computeDigest(new JobId(id).toString()))
            .toArray(Long[]::new);
    return JobRepository.readRows(
        session,
        session
            .createNativeQuery("select job_id from job_term where term = any(:terms)", UUID.class)
            .setParameter("terms", terms)
            .list());
  }

  private static boolean hasIdempotencyKey(JobRow row) {
    return row.getDecodedHeaders().getIdempotencyKey() != null;
  }

  private static boolean isPublicationCopy(JobRow row) {
    return row.getDecodedHeaders().getText(InternalProperties.PUBLICATION) != null;
  }

  private static List<UUID> toIds(List<JobRow> rows) {
    return rows.stream().map(row -> row.id).toList();
  }
}
