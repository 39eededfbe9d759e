package io.waybill.bench.peer;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Workflow;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.measure.SendMode;
import java.sql.SQLException;
import java.time.Duration;

/**
 * DBOS Transact, whose jobs are workflows of three steps. They start directly on virtual threads,
 * which avoids the polling and the extra commit of a DBOS queue.
 */
public final class DbosPeer implements Peer {
  private static final int STEP_COUNT = 3;

  /** DBOS calls a workflow through a proxy of its interface. */
  public interface ThreeSteps {
    /** Runs the steps. */
    void runWorkflow(String body);
  }

  /** The same steps as Waybill's worker. */
  public record ThreeStepWorkflow(DBOS dbos) implements ThreeSteps {
    @Override
    @Workflow
    public void runWorkflow(String body) {
      dbos.runStep(() -> body.length(), "first");
      dbos.runStep(() -> body.length(), "second");
      dbos.runStep(() -> body.length(), "third");
      PeerMain.PROCESSED_COUNT.increment();
    }
  }

  private final PeerDatabase database;
  private final DBOS dbos;
  private final ThreeSteps proxy;

  DbosPeer(PeerDatabase database) {
    this.database = database;
    dbos =
        new DBOS(
            DBOSConfig.defaults("bench")
                .withDataSource(database.getPool())
                .withDatabaseSchema("peer"));
    proxy = dbos.registerProxy(ThreeSteps.class, new ThreeStepWorkflow(dbos));
    dbos.launch();
  }

  @Override
  public String getTableName() {
    return "workflow_status";
  }

  @Override
  public void send(SendMode sendMode) {
    dbos.startWorkflow(() -> proxy.runWorkflow(Payloads.SMALL));
  }

  @Override
  public String getUnfinishedQuery() {
    return "select 1 from workflow_status where status <> 'SUCCESS'";
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public void verifyRound(int jobCount) throws SQLException {
    ProgressMonitor.assertCount(
        "rows in operation_outputs",
        (long) STEP_COUNT * jobCount,
        database.countRows("select 1 from operation_outputs"));
  }

  @Override
  public Duration getExcludedIdleTime(Duration idle) {
    return Duration.ZERO;
  }

  @Override
  public void close() {
    dbos.close();
  }
}
