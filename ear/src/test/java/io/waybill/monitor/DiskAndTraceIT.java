package io.waybill.monitor;

import static io.waybill.http.RestFixture.REST;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.Trace;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import io.waybill.messaging.StompPyClient;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DiskAndTraceIT {
  private static final String DISK_FULL_MESSAGE = "disk is nearly full";
  private static final Trace TRACE =
      new Trace("00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01", "erp=1,web=2");

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final HistoryClient history = new HistoryClient(server);
  private final String queue =
      remote.getQueues().put("family-" + RestFixture.generateName(), Map.of()).name();

  @BeforeAll
  static void deploy() {
    TestArchives.deploy(
        TestServers.getShared(), TestArchives.createWar("fixtures", TraceWorker.class));
  }

  @AfterAll
  static void undeploy() {
    TestServers.getShared().undeploy("fixtures.war");
  }

  @Test
  void fullDiskRejectsEverySendWithTheReasonWhileWorkersDrainAndThenRecovers() throws Exception {
    Job job = Job.of(queue, "beget", "");
    remote.getQueues().pause(queue);
    remote.getWaybill().sendAll(nCopies(5, job));
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      callInServerServlet("reserve=100%25");
      await().until(() -> REST.get("/health").getText().contains(DISK_FULL_MESSAGE));

      RestResponse rejection = REST.post("/queues/" + queue + "/jobs?action=echo", "x");
      assertThat(rejection.getStatus()).isEqualTo(503);
      assertThat(rejection.getText()).contains(DISK_FULL_MESSAGE);
      assertThatThrownBy(() -> remote.getWaybill().send(job))
          .hasMessageContaining(DISK_FULL_MESSAGE);
      assertThat(callInServerServlet("queue=" + queue)).contains(DISK_FULL_MESSAGE);
      assertThatThrownBy(() -> jms.createProducer().send(JmsClients.createQueue(queue), "x"))
          .hasMessageContaining(DISK_FULL_MESSAGE);
      assertThat(stomp.sendFrame("SEND", "x", "destination:jms.queue.waybill." + queue).getBody())
          .contains(DISK_FULL_MESSAGE);
      assertThat(
              RestClient.send(REST.createRequest("").uri(server.resolveUri("/waybill/"))).getText())
          .contains(DISK_FULL_MESSAGE);
      await().until(() -> getAnonymously("/waybill/health").getStatus() == 503);
      assertThat(getAnonymously("/waybill/health").getText())
          .contains("{\"name\":\"disk\",\"status\":\"DOWN\"}");
      getAnonymously("/waybill/health/ready").assertSuccess();

      remote.getQueues().resume(queue);
      history.awaitCount(queue, JobState.SUCCEEDED, 10);
      assertThat(history.getAllJobs(queue)).hasSize(10);
    } finally {
      callInServerServlet("reserve=");
      await().until(() -> !REST.get("/health").getText().contains(DISK_FULL_MESSAGE));
    }
    history.awaitState(JobId.parse(callInServerServlet("queue=" + queue)), JobState.SUCCEEDED);
  }

  @Test
  void traceReachesTheWorkerAndItsChildFromEveryInterface() throws Exception {
    remote.getWaybill().send(Job.of(queue, "beget", "").withTrace(TRACE));
    postWithTrace("/jobs?action=beget", "", TRACE.parent());
    postWithTrace("/jobs/bulk", "[{\"action\": \"beget\"}]", TRACE.parent());
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      jms.createProducer()
          .setProperty("action", "beget")
          .setProperty("traceparent", TRACE.parent())
          .setProperty("tracestate", TRACE.state())
          .send(JmsClients.createQueue(queue), "");
      stomp.send(
          "",
          "destination:jms.queue.waybill." + queue,
          "action:beget",
          "Traceparent:" + TRACE.parent(),
          "tracestate:" + TRACE.state());
    }

    history.awaitCount(queue, JobState.SUCCEEDED, 10);
    JobQuery children =
        JobQuery.ALL.where(JobQuery.Field.QUEUE, queue).where(JobQuery.Field.ACTION, "tell");
    assertThat(remote.getJobs().search(children).items())
        .extracting(child -> remote.getJobs().result(child.id()).text())
        .isEqualTo(nCopies(5, TRACE.toString()));
  }

  @Test
  void malformedTraceHeaderIsIgnored() {
    JobId id =
        JobId.parse(postWithTrace("/jobs?action=tell", "", "00-none").getJson().getString("id"));

    assertThat(history.awaitState(id, JobState.SUCCEEDED).properties()).isEmpty();
  }

  private RestResponse postWithTrace(String path, String body, String parent) {
    return RestClient.send(
            REST.createRequest("/queues/" + queue + path)
                .header("Content-Type", "application/json")
                .header("traceparent", parent)
                .header("tracestate", "erp=1")
                .header("tracestate", "web=2")
                .POST(BodyPublishers.ofString(body)))
        .assertSuccess();
  }

  private String callInServerServlet(String query) {
    return getAnonymously("/fixtures/inside?" + query).assertSuccess().getText();
  }

  private RestResponse getAnonymously(String path) {
    return RestClient.send(HttpRequest.newBuilder(server.resolveUri(path)));
  }
}
