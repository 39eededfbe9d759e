package io.waybill.bench.matrix;

import io.waybill.bench.client.HttpCaller;
import io.waybill.bench.client.JmsClient;
import io.waybill.bench.client.PageClient;
import io.waybill.bench.client.RemoteFacade;
import io.waybill.bench.client.RestClient;
import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.client.StompClient;
import io.waybill.bench.load.ProtocolClient;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.scenario.BenchAppClient;
import io.waybill.bench.scenario.LocalFacade;
import java.util.List;
import java.util.function.Predicate;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Measures the selected cells. A cell's name is {@code FEATURE/INTERFACE/BYTES}. */
public record FeatureMatrix(
    BenchAppClient app,
    ServerEndpoints endpoints,
    ResultTable table,
    Predicate<String> cellFilter,
    boolean smoke) {
  static final List<Integer> SIZES = List.of(100, 10_000, 1_000_000);
  private static final String PLAIN_ARTEMIS = "Artemis";

  /** Measures Waybill. */
  public void measureWaybill() throws Exception {
    var local = new LocalFacade(app);
    var remote = RemoteFacade.of(endpoints);
    var http = new RestClient(HttpCaller.forApi(endpoints));
    PageClient pages = PageClient.of(endpoints);
    try (var factory = createConnectionFactory(endpoints)) {
      measure(ResultTable.WAYBILL, app, "local", local);
      measure(ResultTable.WAYBILL, app, "remote", remote.client());
      measure(ResultTable.WAYBILL, app, "jms", new JmsClient(factory));
      measure(ResultTable.WAYBILL, app, "stomp", new StompClient(endpoints));
      measure(ResultTable.WAYBILL, app, "http", http);
    }
    measure(pages);
    var operations = new StoredJobBenchmark(this);
    operations.measure("local", local);
    operations.measure("remote", remote.adminClient());
    operations.measure("http", http);
    operations.measure("page", pages);
    operations.measureBackgroundFeatures();
  }

  /** Measures the closest equivalents on a plain broker, which listens on {@code port}. */
  public void measurePlainArtemis(int port) throws Exception {
    try (var artemis = new PlainArtemis(port);
        var factory = createConnectionFactory(artemis.getEndpoints())) {
      measure(PLAIN_ARTEMIS, artemis, "local", artemis.createInVmClient());
      measure(PLAIN_ARTEMIS, artemis, "jms", new JmsClient(factory));
      measure(PLAIN_ARTEMIS, artemis, "stomp", new StompClient(artemis.getEndpoints()));
    }
  }

  private static ActiveMQConnectionFactory createConnectionFactory(ServerEndpoints endpoints) {
    return new ActiveMQConnectionFactory(
        endpoints.broker().toString(), endpoints.user(), endpoints.password());
  }

  private void measure(
      String system, SystemUnderTest systemUnderTest, String name, ProtocolClient client)
      throws Exception {
    boolean cold = true;
    for (Feature feature : Feature.values()) {
      for (int bodyBytes : SIZES) {
        RoundTiming timing =
            cold
                ? RoundTiming.MEDIUM
                : bodyBytes == SIZES.get(0) ? RoundTiming.SHORT : RoundTiming.BRIEF;
        cold &=
            !measureCell(
                feature + "/" + name + "/" + bodyBytes,
                system,
                timing,
                cellTiming -> feature.measure(systemUnderTest, client, bodyBytes, cellTiming));
      }
    }
  }

  private void measure(PageClient pages) throws Exception {
    for (int bodyBytes : SIZES) {
      for (Feature feature : List.of(Feature.SEND, Feature.PUBLISH)) {
        measureCell(
            feature + "/page/" + bodyBytes,
            ResultTable.WAYBILL,
            RoundTiming.BRIEF,
            timing ->
                timing.measureRounds(
                    2,
                    jobCount ->
                        measureFormSends(pages, feature == Feature.PUBLISH, jobCount, bodyBytes)));
      }
    }
  }

  private Round measureFormSends(PageClient pages, boolean toTopic, int jobCount, int bodyBytes)
      throws Exception {
    String name = toTopic ? app.createTopic() : app.createWorkerQueue();
    return Round.of(
        jobCount,
        () -> {
          pages.send(toTopic ? "topic" : "queue", name, jobCount, bodyBytes);
          app.awaitProcessed(toTopic ? SystemUnderTest.getSubscriptionName(name) : name, jobCount);
        });
  }

  interface Cell {
    List<Round> measure(RoundTiming timing) throws Exception;
  }

  /** Returns whether the cell was selected. */
  boolean measureCell(String cellName, String system, RoundTiming timing, Cell cell)
      throws Exception {
    if (cellFilter.test(cellName)) {
      table.add(cellName, system, cell.measure(smoke ? RoundTiming.SMOKE : timing));
    }
    return cellFilter.test(cellName);
  }
}
