package io.waybill.account;

import static io.waybill.http.RestFixture.REST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Queues;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.http.RestFixture;
import io.waybill.testbed.Server;
import jakarta.ejb.EJBAccessException;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.json.JsonObject;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.text.Normalizer;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deleting, recreating, disabling and naming users. */
class UserLifecycleIT {
  private final Server server = TestServers.getShared();
  private final String queue = RestFixture.createPullQueue();
  private final String sendGrant = "{\"%s\": [\"send\"]}".formatted(queue);

  @Test
  void reusedNameFollowsOnlyItsOwnJobs() {
    Credentials user = TestUsers.createWithToken(server, sendGrant);
    String previousId = sendKeyedJob(user, "first");
    for (String body : new String[] {"second", "third"}) {
      user = recreateUser(user.name());
      assertThat(RestClient.send(user.createRequest(server, "/jobs")).getText())
          .doesNotContain(previousId);
      for (String suffix : new String[] {"", "/body", "/result", "/why", "/peek"}) {
        assertThat(
                RestClient.send(user.createRequest(server, "/jobs/" + previousId + suffix))
                    .getStatus())
            .as(suffix)
            .isEqualTo(404);
      }

      String id = sendKeyedJob(user, body);

      assertThat(id).isNotEqualTo(previousId);
      assertThat(RestClient.send(user.createRequest(server, "/jobs/" + id + "/body")).getText())
          .isEqualTo(body);
      assertThat(
              RestClient.send(user.createRequest(server, "/jobs")).getJson().getJsonArray("jobs"))
          .map(job -> job.asJsonObject().getString("submitter"))
          .containsExactly(user.name());
      assertThat(RestClient.send(user.createRequest(server, "/jobs/counts")).getJson().toString())
          .contains("\"waiting\":1");
      previousId = id;
    }
    assertThat(REST.get("/jobs?submitter=" + user.name()).getJson().getJsonArray("jobs"))
        .hasSize(3);
  }

  @Test
  void reusedNameReceivesOnlyItsOwnReplies() throws Exception {
    Credentials deleted = TestUsers.createWithToken(server, sendGrant);
    String replyQueueName = "replies-" + RestFixture.generateName();
    try (var factory = JmsClients.createFactory(server)) {
      try (JMSContext jms = factory.createContext(deleted.name(), deleted.secret())) {
        Queue replies = jms.createQueue(replyQueueName);
        jms.createConsumer(replies).close();
        jms.createProducer()
            .setJMSReplyTo(replies)
            .send(JmsClients.createQueue(queue), "answered early");
        jms.createProducer()
            .setJMSReplyTo(replies)
            .send(JmsClients.createQueue(queue), "answered late");
        jms.createProducer().send(replies, "plain message");
      }
      completeNextJob("secret");
      Credentials user = recreateUser(deleted.name());
      completeNextJob("secret");

      try (JMSContext jms = factory.createContext(user.name(), user.secret())) {
        Queue replies = jms.createQueue(replyQueueName);
        var consumer = jms.createConsumer(replies);
        jms.createProducer().setJMSReplyTo(replies).send(JmsClients.createQueue(queue), "request");
        assertThat(completeNextJob("own").getString("submitter")).isEqualTo(user.name());

        Message reply = consumer.receive(30_000);
        assertThat(reply.getBody(String.class)).isEqualTo("own");
      }
    }
  }

  @Test
  void enablingAUserDoesNotReviveItsIdleLogins() {
    Credentials user = TestUsers.createWithPassword(server, sendGrant);
    String cookie = logInByForm(user);
    Queues remoteQueues = new RemoteEjbClient(server, user.name(), user.secret()).getQueues();
    assertThat(remoteQueues.topics()).isEmpty();
    assertThat(getAccount(cookie).getStatus()).isEqualTo(200);

    REST.put("/users/" + user.name(), "{\"disabled\": true}").assertSuccess();
    REST.put("/users/" + user.name(), "{\"disabled\": false}").assertSuccess();

    assertThat(getAccount(cookie).getStatus()).isEqualTo(401);
    assertThatThrownBy(remoteQueues::topics).isInstanceOf(EJBAccessException.class);
    assertThat(getAccount(logInByForm(user)).getStatus()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"José Núñez", "Siobhán O’Brien", "李雷"})
  void nonAsciiNameLogsInEverywhereInAnySpelling(String name) {
    String fields =
        "{\"password\": \"%s\", \"grants\": %s}".formatted(TestUsers.PASSWORD, sendGrant);
    String path = "/users/" + URLEncoder.encode(name, UTF_8).replace("+", "%20");
    String expectedName = name.toLowerCase(Locale.ROOT).replace('’', '\'');
    assertThat(REST.put(path, fields).assertSuccess().getJson().getString("name"))
        .isEqualTo(expectedName);
    var user =
        new Credentials(
            Normalizer.normalize(name.toUpperCase(Locale.ROOT), Normalizer.Form.NFD),
            TestUsers.PASSWORD);

    assertThat(getAccount(logInByForm(user)).getJson().getString("name")).isEqualTo(expectedName);
    sendKeyedJob(user, "over HTTP");
    try (var factory = JmsClients.createFactory(server);
        JMSContext jms = factory.createContext(user.name(), user.secret())) {
      jms.createProducer().send(JmsClients.createQueue(queue), "over JMS");
    }
    JobId remoteId =
        new RemoteEjbClient(server, user.name(), user.secret())
            .getWaybill()
            .send(Job.of(queue, "", "over EJB"));

    RestClient.send(user.createRequest(server, "/jobs/" + remoteId + "/body")).assertSuccess();
    for (int index = 0; index < 3; index++) {
      assertThat(completeNextJob("").getString("submitter")).isEqualTo(expectedName);
    }
    REST.delete(path).assertSuccess();
  }

  private Credentials recreateUser(String name) {
    REST.delete("/users/" + name).assertSuccess();
    REST.put("/users/" + name, "{\"grants\": %s}".formatted(sendGrant)).assertSuccess();
    return new Credentials(name, TestUsers.createToken(server, name).getString("token"));
  }

  private String sendKeyedJob(Credentials user, String body) {
    var request = user.createRequest(server, "/queues/" + queue + "/jobs");
    request.header("Idempotency-Key", "order-1").POST(BodyPublishers.ofString(body));
    return RestClient.send(request).assertSuccess().getJson().getString("id");
  }

  private JsonObject completeNextJob(String result) {
    JsonObject job = RestFixture.takeJob(queue);
    REST.post("/leases/" + job.getString("lease") + "/complete?text=true", result).assertSuccess();
    return job;
  }

  private String logInByForm(Credentials user) {
    String form =
        "user=%s&password=%s"
            .formatted(
                URLEncoder.encode(user.name(), UTF_8), URLEncoder.encode(user.secret(), UTF_8));
    var request =
        HttpRequest.newBuilder(server.resolveUri("/waybill/login"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(form));
    return RestClient.send(request).getHeader("Set-Cookie").split(";", 2)[0];
  }

  private RestResponse getAccount(String cookie) {
    return RestClient.send(
        HttpRequest.newBuilder(server.resolveUri("/waybill/api/account")).header("Cookie", cookie));
  }
}
