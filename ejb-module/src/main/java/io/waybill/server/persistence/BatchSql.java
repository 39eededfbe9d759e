package io.waybill.server.persistence;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Writes many rows at once. Values are UUIDs, longs, ints, strings, byte arrays or null. */
public final class BatchSql {
  private BatchSql() {}

  public static void insert(
      StatelessSession session, String table, String columns, List<@Nullable Object[]> rows) {
    if (rows.isEmpty()) {
      return;
    }
    session.doWork(connection -> {
      if (connection.isWrapperFor(PGConnection.class)) {
        BinaryCopy.insert(connection.unwrap(PGConnection.class), table, columns, rows);
      } else {
        String placeholders = String.join(",", Collections.nCopies(rows.getFirst().length, "?"));
        executeBatch(
            connection,
            "insert into %s (%s) values (%s)".formatted(table, columns, placeholders),
            rows);
      }
    });
  }

  public static void execute(StatelessSession session, String sql, List<@Nullable Object[]> rows) {
    session.doWork(connection -> executeBatch(connection, sql, rows));
  }

  /**
   * Upserts into a table that has a single writer. Both statements take the same values, in the
   * same order.
   */
  public static void updateOrInsert(
      StatelessSession session, String update, String insert, List<@Nullable Object[]> rows) {
    session.doWork(connection -> {
      int[] updated = executeBatch(connection, update, rows);
      List<@Nullable Object[]> missing = new ArrayList<>();
      for (int i = 0; i < updated.length; i++) {
        if (updated[i] == 0) {
          missing.add(rows.get(i));
        }
      }
      executeBatch(connection, insert, missing);
    });
  }

  /** Replaces NUL, which a PostgreSQL text column cannot store. */
  public static String sanitize(String text) {
    return text.replace('\0', '\uFFFD');
  }

  private static int[] executeBatch(
      Connection connection, String sql, List<@Nullable Object[]> rows) throws SQLException {
    if (rows.isEmpty()) {
      return new int[0];
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (@Nullable Object[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          statement.setObject(i + 1, row[i] instanceof String text ? sanitize(text) : row[i]);
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  /** Runs a statement whose one parameter is an array of ids. */
  public static void executeForIds(StatelessSession session, String sql, List<UUID> ids) {
    if (!ids.isEmpty()) {
      session.doWork(connection -> {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
          statement.setArray(1, connection.createArrayOf("uuid", ids.toArray(UUID[]::new)));
          statement.executeUpdate();
        }
      });
    }
  }

  /** Deletes rows by a key of longs and UUIDs. Uses a single statement on PostgreSQL. */
  public static void delete(
      StatelessSession session, String table, String keyColumns, List<@Nullable Object[]> rows) {
    if (rows.isEmpty()) {
      return;
    }
    int columnCount = rows.getFirst().length;
    String placeholders = String.join(",", Collections.nCopies(columnCount, "?"));
    session.doWork(connection -> {
      if (!connection.isWrapperFor(PGConnection.class)) {
        executeBatch(
            connection,
            "delete from %s where %s = ?".formatted(table, keyColumns.replace(",", " = ? and ")),
            rows);
        return;
      }
      try (PreparedStatement statement =
          connection.prepareStatement(
              "delete from %s where (%s) in (select * from unnest(%s))"
                  .formatted(table, keyColumns, placeholders))) {
        for (int i = 0; i < columnCount; i++) {
          int column = i;
          statement.setArray(
              i + 1,
              connection.createArrayOf(
                  rows.getFirst()[i] instanceof UUID ? "uuid" : "bigint",
                  rows.stream().map(row -> row[column]).toArray()));
        }
        statement.executeUpdate();
      }
    });
  }

  public static boolean hasRows(StatelessSession session, String table) {
    return !session
        .createNativeQuery("select 1 from " + table, Integer.class)
        .setMaxResults(1)
        .list()
        .isEmpty();
  }
}
