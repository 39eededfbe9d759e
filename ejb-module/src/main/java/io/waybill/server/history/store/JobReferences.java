package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the finished jobs that unfinished work references, and that retention must therefore skip.
 */
@ApplicationScoped
public class JobReferences {
  private record Reference(String table, String column, String condition) {}

  private static final List<Reference> REFERENCES =
      List.of(
          new Reference("job_hold", "job_id", ""),
          new Reference("job_hold", "waits_for", ""),
          new Reference("job_dependency", "dependency_id", ""),
          new Reference("dependency_pin", "dependency_id", ""),
          new Reference("awaited_job", "awaited_id", ""),
          new Reference("batch", "id", ""),
          new Reference("job_order", "job_id", ""),
          new Reference(
              "job_pin", "job_id", "and run = (select j.run from job j where j.id = r.job_id)"));

  @Inject Database database;

  /** Protects the jobs from retention until the history shows their next run. */
  public void pinJobs(List<JobRow> rows) {
    long now = HybridClock.nextTimestamp();
    database.runInTransaction(session ->
        BatchSql.insert(
            session,
            "job_pin",
            "job_id,run,pinned_at",
            rows.stream().map(row -> new @Nullable Object[] {row.id, row.run, now}).toList()));
  }

  public static Set<UUID> findReferencedIds(StatelessSession session, List<JobRow> rows) {
    Set<UUID> referencedIds = new HashSet<>();
    Map<UUID, UUID> groupIdsByJob = new HashMap<>();
    for (JobRow row : rows) {
      JobId groupId = row.getDecodedHeaders().getGroupId();
      if (groupId != null) {
        groupIdsByJob.put(row.id, groupId.uuid());
      }
    }
    List<UUID> ids =
        Stream.concat(rows.stream().map(row -> row.id), groupIdsByJob.values().stream().distinct())
            .toList();
    for (Reference reference : REFERENCES) {
      if (BatchSql.hasRows(session, reference.table)) {
        String sql =
            "select distinct %2$s from %1$s r where %2$s = any(:ids) %3$s"
                .formatted(reference.table, reference.column, reference.condition);
        JobRepository.forEachChunk(
            ids,
            chunk ->
                referencedIds.addAll(
                    session.createNativeQuery(sql, UUID.class).setParameter("ids", chunk).list()));
      }
    }
    // A reference to a group is a reference to each of its members.
    groupIdsByJob.values().retainAll(referencedIds);
    referencedIds.addAll(groupIdsByJob.keySet());
    return referencedIds;
  }
}
