package io.waybill.server.persistence;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.hibernate.StatelessSession;

/** Runs native queries whose rows map to typed values. */
public final class SqlQueries {
  /** Maps the current row of a result set. */
  @FunctionalInterface
  public interface RowMapper<T> {
    T mapRow(ResultSet row) throws SQLException;
  }

  private SqlQueries() {}

  /** Binds {@code parameters} by position; a string or UUID array is bound as an SQL array. */
  public static <T> List<T> selectRows(
      StatelessSession session, String sql, RowMapper<T> mapper, Object... parameters) {
    return session.doReturningWork(connection -> {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        for (int index = 0; index < parameters.length; index++) {
          if (parameters[index] instanceof String[] values) {
            statement.setArray(index + 1, connection.createArrayOf("varchar", values));
          } else if (parameters[index] instanceof UUID[] ids) {
            statement.setArray(index + 1, connection.createArrayOf("uuid", ids));
          } else {
            statement.setObject(index + 1, parameters[index]);
          }
        }
        List<T> rows = new ArrayList<>();
        try (ResultSet resultSet = statement.executeQuery()) {
          while (resultSet.next()) {
            rows.add(mapper.mapRow(resultSet));
          }
        }
        return rows;
      }
    });
  }
}
