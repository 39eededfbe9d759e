package io.waybill.bench.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;

/** The application's own tables, through an XA datasource. */
@ApplicationScoped
public class XaSqlExecutor {
  @Resource(lookup = "java:jboss/datasources/BenchXaDS")
  private DataSource database;

  /** Runs the statement once for each list of values, as one batch. */
  void execute(String sql, List<? extends List<?>> rows) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<?> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  void execute(String sql, Object... values) throws SQLException {
    execute(sql, List.of(List.of(values)));
  }

  long countRows(String from) throws SQLException {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select count(*) from " + from)) {
      rows.next();
      return rows.getLong(1);
    }
  }
}
