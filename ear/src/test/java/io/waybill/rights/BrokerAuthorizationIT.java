package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operations that no right allows a JMS or STOMP client. */
class BrokerAuthorizationIT extends AbstractPermissionTest {
  private static final String SENDER = "'{queue}': ['send']";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "waybill.ledger",
        "waybill.intake",
        "waybill.returns",
        "waybill.audit",
        "activemq.management",
        "activemq.notifications",
        "#",
        "*.ledger",
        "jms.queue.#"
      })
  void notEvenAnAdministratorReadsOrWritesWhatIsInternal(String address) throws Exception {
    Credentials administrator = new Credentials(Server.USER, Server.PASSWORD);
    for (String command : List.of("SEND", "SUBSCRIBE")) {
      try (var stomp = StompConnection.open(server.getBrokerPort(), Duration.ofSeconds(20))) {
        stomp.logIn(administrator.name(), administrator.secret());
        String frame = "%s\nid:1\ndestination:%s\nreceipt:1\n\n".formatted(command, address);
        assertThat(stomp.exchangeFrames(frame).getCommand()).as(command).isEqualTo("ERROR");
      }
    }
  }

  @Test
  void submitterIsTheLoginWhateverTheMessageClaims() throws Exception {
    Credentials ann = createUser(SENDER);
    try (JMSContext jms = connectJms(ann);
        JMSContext consumer = JmsClients.connect(server)) {
      jms.createProducer()
          .setProperty("waybillSubmitter", "admin")
          .setProperty("waybillReplyFor", "admin")
          .setProperty("JMSXUserID", "admin")
          .send(JmsClients.createQueue(fixture.getResource("queue")), "x");
      Message job =
          consumer
              .createConsumer(JmsClients.createQueue(fixture.getResource("queue")))
              .receive(TIMEOUT.toMillis());

      assertThat(job.getStringProperty("JMSXUserID")).isNull();
      assertThat(
              admin
                  .getWaybill()
                  .find(JobId.parse(job.getStringProperty("waybillId")))
                  .orElseThrow()
                  .submitter())
          .isEqualTo(ann.name());
    }
  }

  @Test
  void replyQueueIsClosedToOtherUsers() throws Exception {
    try (JMSContext ann = connectJms(createUser(SENDER));
        JMSContext bob = connectJms(createUser(SENDER))) {
      for (Queue replies :
          List.of(
              ann.createTemporaryQueue(),
              ann.createQueue(fixture.getResource("new") + "replies"))) {
        ann.createProducer()
            .setJMSReplyTo(replies)
            .send(JmsClients.createQueue(fixture.getResource("queue")), "x");
        admin
            .getWaybill()
            .complete(
                admin
                    .getWaybill()
                    .receive(fixture.getResource("queue"), TIMEOUT)
                    .orElseThrow()
                    .lease(),
                "for ann");

        Queue byName = bob.createQueue(replies.getQueueName());
        assertRejected(() -> bob.createConsumer(byName), "permission");
        assertRejected(() -> bob.createBrowser(byName).getEnumeration(), "permission");
        assertRejected(() -> bob.createProducer().send(replies, "forged"), "permission");
        assertRejected(
            () ->
                bob.createProducer()
                    .setJMSReplyTo(replies)
                    .send(JmsClients.createQueue(fixture.getResource("queue")), "x"),
            "permission");
        try (var consumer = ann.createConsumer(replies)) {
          assertThat(consumer.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("for ann");
        }
      }
    }
  }

  @Test
  void userWithNoRightMakesNoQueueAndReadsNoOtherApplications() {
    try (JMSContext noRightsContext = connectJms(createUser(""));
        JMSContext sender = connectJms(createUser("'*': ['send', 'consume']"))) {
      assertRejected(noRightsContext::createTemporaryQueue, "permission");
      assertRejected(
          () -> sender.createConsumer(sender.createQueue("jms.queue.DLQ")), "permission");
    }
  }

  @Test
  void replyToAQueueNeedsTheRightToSendThereAndIsTheSendersJob() {
    Queue other = JmsClients.createQueue(fixture.getResource("other"));
    Credentials ann = createUser(SENDER + ", '{other}': ['send']");
    try (JMSContext annContext = connectJms(ann);
        JMSContext bobContext = connectJms(createUser(SENDER))) {
      assertRejected(
          () ->
              bobContext
                  .createProducer()
                  .setJMSReplyTo(other)
                  .send(JmsClients.createQueue(fixture.getResource("queue")), "x"),
          "permission");
      annContext
          .createProducer()
          .setJMSReplyTo(other)
          .send(JmsClients.createQueue(fixture.getResource("queue")), "x");
    }
    admin
        .getWaybill()
        .complete(
            admin.getWaybill().receive(fixture.getResource("queue"), TIMEOUT).orElseThrow().lease(),
            "y");

    assertThat(
            admin
                .getWaybill()
                .receive(fixture.getResource("other"), TIMEOUT)
                .orElseThrow()
                .submitter())
        .isEqualTo(ann.name());
  }

  @Test
  void callersWithOneCorrelationIdEachGetTheirOwnReplyFromItsQueuesConsumer() throws Exception {
    String queue = fixture.getResource("queue");
    List<String> names = List.of("ann", "bob", "cy");
    List<Future<Outcome>> outcomes =
        names.stream()
            .map(name ->
                createRemoteClient(createUser(SENDER))
                    .getWaybill()
                    .requestAsync(Job.of(queue, "work", name).withCorrelationId("1"), TIMEOUT))
            .toList();
    new HistoryClient(server).awaitCount(queue, JobState.WAITING, names.size());
    try (JMSContext worker = connectJms(createUser("'{queue}': ['consume']"));
        JMSContext unauthorizedContext = connectJms(createUser("'{other}': ['consume']"));
        var jobs = worker.createConsumer(JmsClients.createQueue(queue))) {
      for (int i = 0; i < names.size(); i++) {
        Message job = jobs.receive(TIMEOUT.toMillis());
        unauthorizedContext
            .createProducer()
            .setJMSCorrelationID("1")
            .send(job.getJMSReplyTo(), "forged");
        worker
            .createProducer()
            .setJMSCorrelationID("1")
            .send(job.getJMSReplyTo(), job.getBody(String.class));
      }
    }

    for (int i = 0; i < names.size(); i++) {
      assertThat(outcomes.get(i).get().as(String.class)).isEqualTo(names.get(i));
    }
  }
}
