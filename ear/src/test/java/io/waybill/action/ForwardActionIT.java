package io.waybill.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Targets;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import io.waybill.testbed.Server;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForwardActionIT {
  private final Server localServer = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(localServer);
  private final HistoryClient history = new HistoryClient(localServer);
  private final String name = RestFixture.createQueue("{\"maxAttempts\": 1}");

  @Test
  void jobsWaitThroughAnOutageAndAreNotDuplicatedOnTheRemoteServer() {
    try (Server remoteServer = TestServers.createDedicated()) {
      var remoteServerClient = new RemoteEjbClient(remoteServer.start());
      var remoteHistory = new HistoryClient(remoteServer);
      remoteServerClient.getQueues().put("inbox", Map.of());
      putTarget(
          remoteServerClient.getTargets(), "back", localServer, "queue", name, Server.PASSWORD);
      putTarget(remote.getTargets(), name, remoteServer, "queue", "inbox", Server.PASSWORD);
      JobId first =
          remote
              .getWaybill()
              .send(
                  createJob("first")
                      .withProperty("amount", 5)
                      .withCorrelationId("order-7")
                      .withPriority(8));
      history.awaitState(first, JobState.SUCCEEDED);
      remoteHistory.awaitCount("inbox", JobState.SUCCEEDED, 1);
      JobRecord copy = remoteHistory.getAllJobs("inbox").get(0);
      assertThat(copy.properties())
          .isEqualTo(Map.of("amount", 5, "idempotencyKey", first.toString()));
      assertThat(copy.correlationId()).isEqualTo("order-7");
      assertThat(copy.priority()).isEqualTo(8);
      assertThat(remoteServerClient.getJobs().result(copy.id()).text()).isEqualTo("first");

      remoteServer.kill();
      remote.getJobs().retry(first);
      remote.getWaybill().sendAll(Collections.nCopies(10, createJob("held")));
      JobId large = remote.getWaybill().send(createJob(new byte[1 << 20]));
      await()
          .untilAsserted(() ->
              assertThat(remote.getWaybill().find(large).orElseThrow().log())
                  .anyMatch(line -> line.text().contains("connection to the target is down")));
      remoteServer.start();

      history.awaitCount(name, JobState.SUCCEEDED, 12);
      remoteHistory.awaitCount("inbox", JobState.SUCCEEDED, 12);
      assertThat(remoteHistory.getAllJobs("inbox"))
          .hasSize(12)
          .anyMatch(job -> job.body().size() == 1 << 20);

      // The remote server's own target, with its password, has survived the crash.
      remoteHistory.awaitState(
          remoteServerClient.getWaybill().send(createJob("inbox", "back", "answer")),
          JobState.SUCCEEDED);
      history.awaitCount(name, JobState.SUCCEEDED, 13);
    }
  }

  @Test
  void plainBrokerAddressGetsARepeatedJobOnce() {
    String address = "plain." + name;
    try (JMSContext jms = JmsClients.connect(localServer);
        JMSConsumer consumer = jms.createConsumer(jms.createQueue(address))) {
      putTarget(remote.getTargets(), name, localServer, "address", address, Server.PASSWORD);
      JobId id = remote.getWaybill().send(createJob("one"));
      history.awaitState(id, JobState.SUCCEEDED);
      remote.getJobs().retry(id);
      await()
          .until(
              () -> remote.getWaybill().find(id).orElseThrow(),
              job -> job.run() == 1 && job.state() == JobState.SUCCEEDED);
      remote.getWaybill().send(createJob("two"));

      assertThat(consumer.receiveBody(String.class, 10_000)).isEqualTo("one");
      assertThat(consumer.receiveBody(String.class, 10_000)).isEqualTo("two");
    }
  }

  @Test
  void missingQueueOrWrongPasswordFailsTheAttempt() {
    putTarget(remote.getTargets(), name, localServer, "address", "nowhere", Server.PASSWORD);
    assertThat(
            history.awaitState(remote.getWaybill().send(createJob("x")), JobState.FAILED).error())
        .contains("no queue at nowhere");

    putTarget(remote.getTargets(), name, localServer, "queue", name, "wrong");
    assertThat(
            history.awaitState(remote.getWaybill().send(createJob("x")), JobState.FAILED).error())
        .contains("Security");
  }

  private static void putTarget(
      Targets targets,
      String name,
      Server targetServer,
      String kind,
      String destination,
      String password) {
    targets.put(
        name,
        Map.of(
            "type",
            "forward",
            "host",
            "127.0.0.1",
            "port",
            String.valueOf(targetServer.getBrokerPort()),
            "user",
            Server.USER,
            "password",
            password,
            kind,
            destination));
  }

  private Job createJob(Object body) {
    return createJob(name, name, body);
  }

  private static Job createJob(String queue, String target, Object body) {
    return Job.of(queue, "forward", body)
        .withProperty("target", target)
        .withProperty("forwardAction", "echo");
  }
}
