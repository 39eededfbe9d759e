package io.waybill.server.monitoring.alert;

import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the alerts whose recovery notification has not been sent. */
@ApplicationScoped
class AlertRepository {
  private static final String SELECT_ALERTS =
      "select queue, kind, began_at, stage, detail from alert_episode";

  @Inject Database database;

  List<AlertInstance> findAlerts() {
    return database.read(
        session -> SqlQueries.selectRows(session, SELECT_ALERTS, AlertRepository::readAlert));
  }

  private static AlertInstance readAlert(ResultSet row) throws SQLException {
    return new AlertInstance(
        row.getString("queue"),
        AlertCondition.valueOf(row.getString("kind")),
        row.getLong("began_at"),
        AlertInstance.Stage.valueOf(row.getString("stage")),
        row.getString("detail"));
  }

  void saveAlert(AlertInstance alert) {
    @Nullable Object[] values = {
      alert.stage().name(), alert.detail(), alert.queue(), alert.kind().name(), alert.beganAt()
    };
    database.runInTransaction(session ->
        BatchSql.updateOrInsert(
            session,
            "update alert_episode set stage = ?, detail = ? where queue = ? and kind = ? and began_at = ?",
            "insert into alert_episode (stage, detail, queue, kind, began_at) values (?,?,?,?,?)",
            List.<@Nullable Object[]>of(values)));
  }

  void deleteAlert(AlertInstance alert) {
    @Nullable Object[] key = {alert.queue(), alert.kind().name(), alert.beganAt()};
    database.runInTransaction(session ->
        BatchSql.execute(
            session,
            "delete from alert_episode where queue = ? and kind = ? and began_at = ?",
            List.<@Nullable Object[]>of(key)));
  }
}
