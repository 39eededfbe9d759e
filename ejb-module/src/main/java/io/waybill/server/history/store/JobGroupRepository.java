package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.StatelessSession;

/** Reads job groups, which {@link JobGroupCounts} writes. Reads do not flush the ledger. */
@ApplicationScoped
public class JobGroupRepository {
  // One statement, so that the version and the counts are from the same transaction.
  private static final String GROUPS_QUERY =
      """
      select g.id, g.submitter, g.created_at, g.version, g.sealed,
        c.queue, c.submitter as member_submitter, c.state, c.dismissed, c.jobs
      from job_group g left join job_group_count c on c.group_id = g.id
      where g.id = any(?)
      """;

  private static final String DELETE_UNUSED_GROUPS =
      """
      delete from job_group where stored_jobs = 0 and id in (
        select g.id from job_group g where g.stored_jobs = 0 and g.changed_at < :before
          and not exists (select 1 from dependency_pin p where p.dependency_id = g.id)
        fetch first 5000 rows only)
      """;

  @Inject Database database;

  public Optional<StoredJobGroup> findGroup(JobId id) {
    return Optional.ofNullable(findGroups(List.of(id)).get(id));
  }

  public Map<JobId, StoredJobGroup> findGroups(Collection<JobId> ids) {
    return ids.isEmpty()
        ? Map.of()
        : database.read(session -> readGroups(session, ids.stream().map(JobId::uuid).toList()));
  }

  static Map<JobId, StoredJobGroup> readGroups(StatelessSession session, List<UUID> ids) {
    Map<JobId, StoredJobGroup> groups = new HashMap<>();
    JobRepository.forEachChunk(
        ids,
        chunk ->
            SqlQueries.selectRows(
                session, GROUPS_QUERY, row -> addRow(groups, row), (Object) chunk));
    return groups;
  }

  private static StoredJobGroup addRow(Map<JobId, StoredJobGroup> groups, ResultSet row)
      throws SQLException {
    var id = new JobId(row.getObject("id", UUID.class));
    StoredJobGroup group = groups.get(id);
    if (group == null) {
      group =
          new StoredJobGroup(
              id,
              row.getString("submitter"),
              row.getLong("created_at"),
              row.getLong("version"),
              row.getBoolean("sealed"),
              new ArrayList<>());
      groups.put(id, group);
    }
    if (row.getLong("jobs") > 0) {
      group
          .counts()
          .add(
              new StoredJobGroup.Count(
                  row.getString("queue"),
                  row.getString("member_submitter"),
                  JobState.parse(row.getString("state")),
                  row.getBoolean("dismissed"),
                  row.getLong("jobs")));
    }
    return group;
  }

  /**
   * Deletes groups that have had no member in the history since {@code cutoff}, and that no
   * unfinished job depends on. Returns their number; more may remain unless it is 0.
   */
  public int deleteUnusedGroups(Instant cutoff) {
    return database.callInCleanupTransaction(session ->
        session
            .createNativeMutationQuery(DELETE_UNUSED_GROUPS)
            .setParameter("before", HybridClock.toMicros(cutoff))
            .executeUpdate());
  }
}
