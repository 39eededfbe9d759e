package io.waybill.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.testbed.Cluster;
import io.waybill.testbed.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sends numbered sales to {@link XaInsertWorker}, and checks that each took effect exactly once.
 */
final class XaWorkload {
  private static final int CHUNK_SIZE = 60;

  private final Cluster cluster;
  private final String queue;
  private final List<String> sales = new ArrayList<>();

  XaWorkload(Cluster cluster, String name) {
    this.cluster = cluster;
    queue = name + "-sales";
    for (String queueName : List.of(queue, queue + "-receipts", queue + "-copies")) {
      new RemoteEjbClient(cluster.getNodes().get(0))
          .getQueues()
          .put(queueName, Map.of("retryDelay", "100ms"));
    }
  }

  /** Sends more sales, and returns once the nodes have started processing them. */
  void sendSales(Server node) throws SQLException {
    int before = sales.size();
    List<String> chunk =
        IntStream.range(before, before + CHUNK_SIZE).mapToObj(Integer::toString).toList();
    int initialRowCount = selectSales().size();
    new RemoteEjbClient(node)
        .getWaybill()
        .sendAll(chunk.stream().map(n -> Job.of(queue, "sell", n)).toList());
    sales.addAll(chunk);
    await()
        .atMost(ClusterIT.TIMEOUT)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> selectSales().size() > initialRowCount);
  }

  /** Returns the sales' jobs. */
  List<JobRecord> assertEachTookEffectOnce() {
    var history = new HistoryClient(cluster.getNodes().get(0));
    history.awaitCount(queue, JobState.SUCCEEDED, sales.size());
    await()
        .atMost(ClusterIT.TIMEOUT)
        .untilAsserted(() -> {
          assertThat(selectSales()).containsExactlyInAnyOrderElementsOf(sales);
          for (String downstreamQueue : List.of(queue + "-receipts", queue + "-copies")) {
            assertThat(history.getAllJobs(downstreamQueue))
                .as(downstreamQueue)
                .extracting(JobRecord::correlationId)
                .containsExactlyInAnyOrderElementsOf(sales);
          }
        });
    return history.getAllJobs(queue);
  }

  private List<String> selectSales() throws SQLException {
    try (Connection connection = cluster.getPostgres().connect();
        var select = connection.prepareStatement("select sale from sale where queue = ?")) {
      select.setString(1, queue);
      List<String> rows = new ArrayList<>();
      for (var resultSet = select.executeQuery(); resultSet.next(); ) {
        rows.add(resultSet.getString(1));
      }
      return rows;
    }
  }
}
