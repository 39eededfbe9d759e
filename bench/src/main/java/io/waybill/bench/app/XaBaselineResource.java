package io.waybill.bench.app;

import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Queue;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A conventional job queue as a baseline: each send and its history row share an XA transaction.
 */
@Path("xa-baseline")
@ApplicationScoped
@JMSDestinationDefinition(
    name = XaBaselineResource.QUEUE,
    interfaceName = "jakarta.jms.Queue",
    destinationName = "xa-baseline")
public class XaBaselineResource {
  static final String QUEUE = "java:app/jms/xa-baseline";

  @Inject private XaSqlExecutor sql;
  @Inject private JMSContext jms;
  @Resource private UserTransaction transaction;
  @Resource private ManagedThreadFactory threads;

  @Resource(lookup = QUEUE)
  private Queue queue;

  private final AtomicLong ids = new AtomicLong();

  /** Starts a round with an empty history. */
  @POST
  @Path("reset")
  public void resetHistory() throws SQLException {
    sql.execute(
        "create table if not exists bench.history (id bigint primary key, state text not null, body text not null, changed_at timestamptz not null)");
    sql.execute("truncate bench.history");
    IdleWorker.PROCESSED_COUNT.reset();
  }

  /** Returns when the history has every job as succeeded. */
  @POST
  @Path("run/{jobs}/{perCommit}")
  public void runJobs(@PathParam("jobs") int jobCount, @PathParam("perCommit") int jobsPerCommit)
      throws Exception {
    ClientThreads.repeatCall(jobCount / jobsPerCommit, threads, () -> sendJobs(jobsPerCommit));
    ProgressMonitor.awaitCount("processed jobs", jobCount, IdleWorker.PROCESSED_COUNT::sum);
    ProgressMonitor.awaitCount(
        "history rows", jobCount, () -> sql.countRows("bench.history where state = 'succeeded'"));
  }

  private void sendJobs(int jobCount) throws Exception {
    List<List<Object>> rows = new ArrayList<>();
    transaction.begin();
    for (int i = 0; i < jobCount; i++) {
      long id = ids.incrementAndGet();
      jms.createProducer().setProperty("job", id).send(queue, Payloads.SMALL);
      rows.add(List.of(id, Payloads.SMALL));
    }
    sql.execute("insert into bench.history values (?, 'waiting', ?, now())", rows);
    transaction.commit();
  }
}
