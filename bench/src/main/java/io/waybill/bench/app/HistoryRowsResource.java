package io.waybill.bench.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import javax.sql.DataSource;

/**
 * Counts the history with SQL, bypassing Waybill's own counts. An embedded database can be read
 * only from inside the server.
 */
@Path("rows")
@RequestScoped
public class HistoryRowsResource {
  @Resource(lookup = "java:jboss/datasources/WaybillDS")
  private DataSource history;

  /** Lines of {@code QUEUE STATE ROWS}. */
  @POST
  public String countRows() throws SQLException {
    var lines = new StringJoiner("\n");
    try (Connection connection = history.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "select queue, state, count(*) from job group by queue, state")) {
      while (rows.next()) {
        lines.add(rows.getString(1) + " " + rows.getString(2) + " " + rows.getLong(3));
      }
    }
    return lines.toString();
  }

  /** Truncates the history in PostgreSQL. No job may be in progress. */
  @POST
  @Path("empty")
  public void truncateHistory() throws SQLException {
    try (Connection connection = history.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("truncate job, job_content, job_term, lane_count");
    }
  }
}
