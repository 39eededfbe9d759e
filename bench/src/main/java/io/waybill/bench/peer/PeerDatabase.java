package io.waybill.bench.peer;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** A peer's connections, to a schema that lasts as long as they do. */
final class PeerDatabase implements AutoCloseable {
  // Enough for every worker, producer and poller at once.
  private static final int CONNECTIONS = 62;

  private final HikariDataSource pool = new HikariDataSource();

  /** Connects to the database that the environment names. */
  PeerDatabase(boolean rewriteBatches) throws SQLException {
    pool.setJdbcUrl(System.getenv("BENCH_DB_URL"));
    pool.setUsername(System.getenv("BENCH_DB_USER"));
    pool.setPassword(System.getenv("BENCH_DB_PASSWORD"));
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setMinimumIdle(1);
    pool.addDataSourceProperty("currentSchema", "peer");
    pool.addDataSourceProperty("reWriteBatchedInserts", Boolean.toString(rewriteBatches));
    execute("create schema peer");
  }

  DataSource getPool() {
    return pool;
  }

  void resizePool(int connectionCount) {
    pool.setMaximumPoolSize(connectionCount);
    pool.getHikariPoolMXBean().softEvictConnections();
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  long countRows(String query) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select count(*) from (" + query + ") found")) {
      rows.next();
      return rows.getLong(1);
    }
  }

  /** Leaves no pending vacuum or checkpoint to slow the next system. */
  @Override
  public void close() throws SQLException {
    try (pool) {
      execute("drop schema peer cascade");
      execute("checkpoint");
    }
  }
}
