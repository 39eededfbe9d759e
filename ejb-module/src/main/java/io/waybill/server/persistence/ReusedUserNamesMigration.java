package io.waybill.server.persistence;

import io.waybill.wire.message.JobIdGenerator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/**
 * For a user name that was deleted and reused before generations existed, moves the deleted user's
 * jobs to the submitter ID {@code NAME#0}, which no user has. It is written in Java because the ID
 * of an index partition is a digest.
 */
public final class ReusedUserNamesMigration implements JavaMigration {
  // The current user was created by the first save after the last deletion.
  private static final String SELECT_PARTITIONS =
      """
      select p.lane, p.queue, p.action, p.submitter, p.state, coalesce(
          (select min(a.moment) from audit_entry a where a.action = 'save-user' and a.refusal = ''
             and a.subject = d.subject and a.moment > d.deleted_at), d.deleted_at)
      from (select subject, max(moment) as deleted_at from audit_entry
            where action = 'delete-user' and refusal = '' group by subject) d
      join user_account u on u.name = d.subject
      join lane_count p on p.submitter = d.subject
      """;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("13.1");
  }

  @Override
  public String getDescription() {
    return "reused user names";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }

  @Override
  public void migrate(Context context) throws SQLException {
    Connection connection = context.getConnection();
    try (PreparedStatement query = connection.prepareStatement(SELECT_PARTITIONS);
        ResultSet partition = query.executeQuery()) {
      while (partition.next()) {
        splitPartition(connection, partition);
      }
    }
  }

  private static void splitPartition(Connection connection, ResultSet partition)
      throws SQLException {
    long sourceId = partition.getLong(1);
    String submitterId = partition.getString(4) + "#0";
    String key =
        String.join(
            "\n",
            partition.getString(2),
            partition.getString(3),
            submitterId,
            partition.getString(5));
    long targetId = JobIdGenerator.hash(key).getMostSignificantBits();
    long jobCount =
        executeUpdate(
            connection,
            "update job set lane = ?, submitter = ? where lane = ? and submitted_at < ?",
            targetId,
            submitterId,
            sourceId,
            partition.getLong(6));
    executeUpdate(
        connection,
        """
        insert into lane_count (lane, submitter, jobs, queue, action, state, newest, bodies_from)
        select cast(? as bigint), cast(? as varchar), cast(? as bigint),
          queue, action, state, newest, bodies_from
        from lane_count where lane = ?
        """,
        targetId,
        submitterId,
        jobCount,
        sourceId);
    executeUpdate(
        connection, "update lane_count set jobs = jobs - ? where lane = ?", jobCount, sourceId);
  }

  private static int executeUpdate(Connection connection, String sql, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 0; index < parameters.length; index++) {
        statement.setObject(index + 1, parameters[index]);
      }
      return statement.executeUpdate();
    }
  }
}
