package io.waybill.server.persistence;

import io.waybill.WaybillException;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceUnit;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.hibernate.JDBCException;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.Transaction;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/** Runs work in a transaction of its own, and reports an outage as {@code UNAVAILABLE}. */
@ApplicationScoped
public class Database {
  public static final String DATA_SOURCE_NAME = "java:jboss/datasources/WaybillDS";

  @Resource(lookup = DATA_SOURCE_NAME)
  private DataSource dataSource;

  @PersistenceUnit(unitName = "waybill")
  private EntityManagerFactory entityManagerFactory;

  private SessionFactory sessionFactory;
  private boolean embedded;
  private volatile Runnable changeListener = () -> {};

  @PostConstruct
  void migrate() {
    Flyway.configure(Database.class.getClassLoader())
        .dataSource(dataSource)
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .failOnMissingLocations(true)
        .javaMigrations(new ReusedUserNamesMigration())
        .load()
        .migrate();
    var factory = entityManagerFactory.unwrap(SessionFactoryImplementor.class);
    sessionFactory = factory;
    embedded = factory.getJdbcServices().getDialect() instanceof H2Dialect;
    if (embedded) {
      // An eighth of the heap, in KiB.
      executeSql("set cache_size " + (Runtime.getRuntime().maxMemory() >> 13));
    }
  }

  public <T> T read(Function<StatelessSession, T> query) {
    try (Connection connection = dataSource.getConnection();
        var _ = WatchedCall.start(connection);
        StatelessSession session = sessionFactory.openStatelessSession(connection)) {
      return query.apply(session);
    } catch (JDBCException e) {
      throw translateException(e);
    } catch (SQLException e) {
      throw toUnavailableException(e);
    }
  }

  /** {@code listener} runs after each transaction that may have created work for a task. */
  public void setChangeListener(Runnable listener) {
    changeListener = listener;
  }

  /** Returns after the transaction is durable. */
  public <T> T callInTransaction(Function<StatelessSession, T> work) {
    try {
      return callInCleanupTransaction(work);
    } finally {
      // A commit that reports a failure may still have taken effect.
      changeListener.run();
    }
  }

  /**
   * Like {@link #callInTransaction}, for a deletion of expired data, which creates no work and so
   * does not notify the change listener.
   */
  public <T> T callInCleanupTransaction(Function<StatelessSession, T> work) {
    T result =
        read(session -> {
          var transaction = session.beginTransaction();
          try {
            T value = work.apply(session);
            transaction.commit();
            return value;
          } catch (RuntimeException e) {
            rollBack(transaction, e);
            throw e;
          }
        });
    if (embedded) {
      // H2 does not sync on commit.
      executeSql("checkpoint sync");
    }
    return result;
  }

  private void executeSql(String sql) {
    read(session ->
        session.doReturningWork(connection -> {
          try (Statement statement = connection.createStatement()) {
            return statement.execute(sql);
          }
        }));
  }

  public void runInTransaction(Consumer<StatelessSession> work) {
    callInTransaction(session -> {
      work.accept(session);
      return true;
    });
  }

  public void runInCleanupTransaction(Consumer<StatelessSession> work) {
    callInCleanupTransaction(session -> {
      work.accept(session);
      return true;
    });
  }

  private static void rollBack(Transaction transaction, RuntimeException cause) {
    try {
      transaction.rollback();
    } catch (RuntimeException e) {
      cause.addSuppressed(e);
    }
  }

  /** Whether the database rejected the data itself, so that a retry cannot succeed. */
  public static boolean isDataError(RuntimeException failure) {
    // SQLSTATE classes: data exception, constraint violation, and limit exceeded.
    return failure instanceof JDBCException sql
        && sql.getSQLState() != null
        && sql.getSQLState().matches("(22|23|54).*");
  }

  private static RuntimeException translateException(JDBCException failure) {
    return isDataError(failure) ? failure : toUnavailableException(failure);
  }

  /** Creates the exception that reports a database outage. */
  public static WaybillException toUnavailableException(Exception failure) {
    return WaybillException.unavailable(
        "The database cannot serve: " + getDriverMessage(failure), failure);
  }

  // The pool wraps the driver's exception in one that says only that there is no connection.
  private static String getDriverMessage(Exception failure) {
    Throwable innermost = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException) {
        innermost = cause;
      }
    }
    return String.valueOf(innermost.getMessage());
  }
}
