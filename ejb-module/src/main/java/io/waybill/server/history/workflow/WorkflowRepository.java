package io.waybill.server.history.workflow;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.internal.text.Names;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.event.LedgerEvent.Signalled;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import io.waybill.wire.event.WorkflowEventCodec;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads and deletes steps and signals. Reads do not flush the ledger. */
@ApplicationScoped
public class WorkflowRepository {
  private static final List<String> TABLES = List.of("job_step", "job_signal");
  private static final String SELECT_SIGNALS =
      "select name, sender, sent_at, %s from job_signal where job_id = ? ";

  @Inject Database database;

  /** Returns the job's steps in the order of their starts. */
  public List<StepRecord> listSteps(JobId id, boolean withResults) {
    String sql =
        "select step, %s from job_step where job_id = ?".formatted(selectBody(withResults));
    return database
        .read(session ->
            SqlQueries.selectRows(
                session,
                sql,
                row -> decodeStep(row.getBytes(1)).withResult(decodeBody(row.getBytes(2))),
                id.uuid()))
        .stream()
        .sorted(Comparator.comparing(StepRecord::startedAt))
        .toList();
  }

  /** Returns the job's signals, oldest first. */
  public List<SignalRecord> listSignals(JobId id, boolean withBodies) {
    return selectSignals(
        SELECT_SIGNALS.formatted(selectBody(withBodies)) + "order by sent_at", id.uuid());
  }

  public Optional<SignalRecord> findSignal(JobId id, String name) {
    return selectSignals(
            SELECT_SIGNALS.formatted(selectBody(true)) + "and name_key = ?",
            id.uuid(),
            Names.toKey(name))
        .stream()
        .findFirst();
  }

  /** Returns those of {@code signalKeys} whose signal is stored. */
  public List<UUID> findSignalKeys(UUID[] signalKeys) {
    return database.read(session ->
        selectForIds(
            session,
            "select signal_key from job_signal where signal_key = any(?)",
            row -> row.getObject(1, UUID.class),
            signalKeys));
  }

  public long countSignals(JobId id) {
    String sql = "select count(*) from job_signal where job_id = ?";
    return database
        .read(session -> SqlQueries.selectRows(session, sql, row -> row.getLong(1), id.uuid()))
        .getFirst();
  }

  private List<SignalRecord> selectSignals(String sql, Object... parameters) {
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            sql,
            row ->
                new SignalRecord(
                    row.getString(1),
                    SubmitterIds.getName(row.getString(2)),
                    HybridClock.toInstant(row.getLong(3)),
                    decodeBody(row.getBytes(4))),
            parameters));
  }

  /** Returns the stored steps of the jobs as events without bodies. */
  static List<StepChanged> readStepEvents(StatelessSession session, UUID[] jobIds) {
    return selectForIds(
        session,
        "select job_id, changed_at, step from job_step where job_id = any(?)",
        row ->
            new StepChanged(row.getLong(2), readJobId(row), decodeStep(row.getBytes(3)), Body.NONE),
        jobIds);
  }

  /** Returns the stored signals of the jobs as events without bodies. */
  static List<Signalled> readSignalEvents(StatelessSession session, UUID[] jobIds) {
    return selectForIds(
        session,
        "select job_id, sent_at, name, sender from job_signal where job_id = any(?)",
        row ->
            new Signalled(
                row.getLong(2), readJobId(row), row.getString(3), row.getString(4), Body.NONE),
        jobIds);
  }

  /** Returns those of the jobs that have a step result or a signal body. */
  public static Set<UUID> findJobsWithBodies(StatelessSession session, List<UUID> jobIds) {
    Set<UUID> found = new HashSet<>();
    for (String table : getTablesWithRows(session)) {
      found.addAll(
          selectForIds(
              session,
              "select distinct job_id from %s where job_id = any(?) and body is not null"
                  .formatted(table),
              row -> readJobId(row).uuid(),
              jobIds.toArray(UUID[]::new)));
    }
    return found;
  }

  public static void deleteBodies(StatelessSession session, List<UUID> jobIds) {
    for (String table : getTablesWithRows(session)) {
      BatchSql.executeForIds(
          session,
          "update %s set body = null where job_id = any(?) and body is not null".formatted(table),
          jobIds);
    }
  }

  public static void deleteRows(StatelessSession session, List<UUID> jobIds) {
    for (String table : getTablesWithRows(session)) {
      BatchSql.executeForIds(
          session, "delete from %s where job_id = any(?)".formatted(table), jobIds);
    }
  }

  private static List<String> getTablesWithRows(StatelessSession session) {
    return TABLES.stream().filter(table -> BatchSql.hasRows(session, table)).toList();
  }

  private static <T> List<T> selectForIds(
      StatelessSession session, String sql, SqlQueries.RowMapper<T> mapper, UUID[] ids) {
    return ids.length == 0 ? List.of() : SqlQueries.selectRows(session, sql, mapper, (Object) ids);
  }

  private static String selectBody(boolean withBody) {
    return withBody ? "body" : "null";
  }

  private static JobId readJobId(ResultSet row) throws SQLException {
    return new JobId(row.getObject(1, UUID.class));
  }

  private static StepRecord decodeStep(byte[] bytes) {
    return WorkflowEventCodec.readStep(new Decoder(bytes));
  }

  private static @Nullable Body decodeBody(byte @Nullable [] bytes) {
    return bytes == null ? null : new Decoder(bytes).readBody();
  }
}
