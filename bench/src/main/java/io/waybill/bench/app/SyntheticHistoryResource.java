package io.waybill.bench.app;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.load.SyntheticHistory;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEventCodec;
import io.waybill.wire.message.InternalProperties;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Fills the history by sending finished jobs' events to the ledger. Waybill's own writer creates
 * the rows, so they are realistic, and no time is spent running the jobs.
 */
@Path("synthetic-history")
@RequestScoped
public class SyntheticHistoryResource {
  private static final int JOBS_PER_MESSAGE = 100;

  @Inject private Queues queues;
  @Inject private Waybill waybill;

  @Resource(lookup = "java:jboss/datasources/WaybillDS")
  private DataSource history;

  /** Creates the queues of the synthetic history. */
  @POST
  @Path("queues")
  public void createQueues() {
    SyntheticHistory.QUEUES.forEach(queue -> queues.put(queue, Map.of()));
  }

  /**
   * Sends the events of the jobs numbered {@code from} (inclusive) to {@code until} (exclusive) to
   * the ledger.
   */
  @POST
  @Path("record/{start}/{gap}/{from}/{until}/{searchable}")
  public void recordJobs(
      @PathParam("start") long startMicros,
      @PathParam("gap") long intervalMicros,
      @PathParam("from") int from,
      @PathParam("until") int until,
      @PathParam("searchable") boolean searchable)
      throws Exception {
    var syntheticHistory = new SyntheticHistory(startMicros, intervalMicros);
    try (var locator = ActiveMQClient.createServerLocator("vm://0");
        var connection = locator.createSessionFactory();
        var session = connection.createTransactedSession();
        var ledger = session.createProducer(Addresses.LEDGER)) {
      session.addMetaData(InternalProperties.TRUSTED_SESSION, "true");
      for (int first = from; first < until; first += JOBS_PER_MESSAGE) {
        var events = new Encoder();
        for (int job = first; job < Math.min(until, first + JOBS_PER_MESSAGE); job++) {
          for (LedgerEvent event :
              SyntheticEvents.createEvents(syntheticHistory, job, searchable)) {
            LedgerEventCodec.appendEvent(events, event);
          }
        }
        ClientMessage message = session.createMessage(false);
        BodyCodec.writeBody(Body.of(events.toBytes()), message);
        ledger.send(message);
      }
      session.commit();
    }
  }

  /** Returns when the history has at least {@code jobCount} synthetic jobs. */
  @POST
  @Path("await/{jobs}")
  public void awaitRecorded(@PathParam("jobs") long jobCount) throws Exception {
    ProgressMonitor.awaitCount(
        "synthetic history jobs", jobCount, () -> Math.min(jobCount, countRecorded()));
  }

  // Querying the facade would make the ledger flush a short batch each time.
  private long countRecorded() throws SQLException, InterruptedException {
    Thread.sleep(20);
    try (Connection connection = history.getConnection();
        Statement statement = connection.createStatement();
        ResultSet sum =
            statement.executeQuery("select sum(jobs) from lane_count where action <> 'work'")) {
      sum.next();
      return sum.getLong(1);
    }
  }

  /** Sends real jobs, with values to search by, and returns the last one's id. */
  @POST
  @Path("send/{queue}/{from}/{until}")
  public String sendJobs(
      @PathParam("queue") String queue,
      @PathParam("from") int from,
      @PathParam("until") int until) {
    var ids =
        waybill.sendAll(
            IntStream.range(from, until)
                .mapToObj(job ->
                    Job.of(queue, "work", io.waybill.bench.load.Payloads.SMALL)
                        .withCorrelationId(queue + "-" + job)
                        .withProperty("region", SyntheticHistory.REGIONS.get(0)))
                .toList());
    return ids.get(ids.size() - 1).toString();
  }

  /** Changes the schema. An embedded database can be reached only from inside the server. */
  @POST
  @Path("sql")
  public void executeSql(String sql) throws SQLException {
    try (Connection connection = history.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
