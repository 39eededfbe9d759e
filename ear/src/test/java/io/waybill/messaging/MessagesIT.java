package io.waybill.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessagesIT extends AbstractMessagingTest {
  private static final Map<String, Object> TYPED_VALUES =
      Map.of(
          "text", "grün", "flag", true, "tiny", (byte) 1, "small", (short) 2, "whole", 3, "big", 4L,
          "rough", 0.5f, "fine", 0.25);

  @Test
  void everyKindOfBodyRoundTripsThroughARetry() throws Exception {
    Queue queue = JmsClients.createQueue(createWorkerQueue());
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createTemporaryQueue();
      JMSConsumer consumer = jms.createConsumer(replies);
      JMSProducer producer =
          jms.createProducer().setProperty("action", "stumble").setJMSReplyTo(replies);
      for (String text : new String[] {"", "grün 🌱\r\n", "ü🌱".repeat(200_000)}) {
        producer.send(queue, text);
        assertThat(text.equals(consumer.receiveBody(String.class, TIMEOUT.toMillis()))).isTrue();
      }
      producer.send(queue, new byte[] {0, -1});
      assertThat(consumer.receiveBody(byte[].class, TIMEOUT.toMillis())).containsExactly(0, -1);
      producer.send(queue, TYPED_VALUES);
      assertThat((Object) consumer.receiveBody(Map.class, TIMEOUT.toMillis()))
          .isEqualTo(TYPED_VALUES);
      producer.send(queue, jms.createMessage());
      assertThat(consumer.receive(TIMEOUT.toMillis()))
          .isNotNull()
          .isNotInstanceOfAny(TextMessage.class, BytesMessage.class, MapMessage.class);
    }
  }

  @Test
  void propertiesKeepTheirTypes() throws Exception {
    String queue = createPullQueue();
    Job job = Job.of(queue, "", null);
    for (var property : TYPED_VALUES.entrySet()) {
      job = job.withProperty(property.getKey(), property.getValue());
    }
    JobId id = waybill.send(job);
    try (JMSContext jms = JmsClients.connect(server)) {
      Message message =
          jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT.toMillis());
      for (var property : TYPED_VALUES.entrySet()) {
        assertThat(message.getObjectProperty(property.getKey())).isEqualTo(property.getValue());
      }
    }
    assertThat(history.awaitState(id, JobState.SUCCEEDED).properties()).isEqualTo(TYPED_VALUES);
  }

  @Test
  void labelAndMapAreRecorded() {
    createQueue("invoices", "pull=true");

    JobId id =
        waybill.send(
            Job.of("invoices", "print", Body.map(Map.of("number", 1017, "paid", false)))
                .withLabel("Invoice 1017")
                .withProperty("copies", 2));

    assertThat(history.awaitState(id, JobState.WAITING).label()).isEqualTo("Invoice 1017");
    assertThat(jobs.body(id).entries()).isEqualTo(Map.of("number", 1017, "paid", false));
  }

  @Test
  void sixtyFourMegabytesSurviveBothKindsOfRetryByteForByte() {
    byte[] sent = new byte[64 << 20];
    new Random(64).nextBytes(sent);
    String queue = createWorkerQueue();
    queues.pause(queue);
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer()
          .setProperty("action", "stumble")
          .send(JmsClients.createQueue(queue), sent);
    }
    JobId id = awaitSingleJob(queue, JobState.WAITING).id();
    jobs.cancel(id);
    history.awaitState(id, JobState.CANCELLED);
    queues.resume(queue);
    jobs.retry(id);
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts()).hasSize(2);
    try (Body result = jobs.result(id)) {
      assertThat(Arrays.mismatch(result.bytes(), sent)).isEqualTo(-1);
    }
  }

  @Test
  void largeBodiesReachJmsAndStompConsumersAfterAFailedAttempt() throws Exception {
    String text = "grün 🌱".repeat(100_000);
    String topic = generateName("plans");
    String forJms = queues.get(createQueue("jms@" + topic, "pull=true")).address();
    String forStomp = queues.get(createQueue("stomp@" + topic, "pull=true")).address();
    waybill.publish(Job.of(topic, "", text).withIdempotencyKey("plan"));
    waybill.fail(waybill.receive("jms@" + topic, TIMEOUT).orElseThrow().lease(), "not now");
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      JMSConsumer consumer = jms.createConsumer(jms.createQueue(forJms));
      assertThat(text.equals(consumer.receiveBody(String.class, TIMEOUT.toMillis()))).isTrue();
      stomp.subscribe("id:1", "destination:" + forStomp, "ack:client-individual");
      stomp.acknowledge("NACK", stomp.receiveMessage());
      StompPyClient.Frame redelivered = stomp.receiveMessage();
      assertThat(text.equals(redelivered.getBody())).isTrue();
      stomp.acknowledge("ACK", redelivered);
    }
    assertThat(awaitSingleJob("stomp@" + topic, JobState.SUCCEEDED).attempts()).hasSize(2);
  }

  @Test
  void stompTransactionMakesJobsOnlyIfItCommits() throws Exception {
    String queue = createPullQueue();
    try (var stomp = new StompPyClient(server)) {
      stomp.sendFrame("BEGIN", "", "transaction:undone");
      stomp.send("undone", "destination:" + getAddress(queue), "transaction:undone");
      stomp.sendFrame("ABORT", "", "transaction:undone");
      stomp.sendFrame("BEGIN", "", "transaction:done");
      stomp.send("done", "destination:" + getAddress(queue), "transaction:done");
      stomp.sendFrame("COMMIT", "", "transaction:done");
    }
    assertThat(jobs.body(awaitSingleJob(queue, JobState.WAITING).id()).text()).isEqualTo("done");
  }

  @Test
  void objectMessageIsRejectedWithTheReason() {
    String queue = createWorkerQueue();
    try (JMSContext jms = JmsClients.connect(server)) {
      Message object = jms.createObjectMessage(new Random(1));
      assertThatThrownBy(() -> jms.createProducer().send(JmsClients.createQueue(queue), object))
          .hasMessageContaining("ObjectMessage");
    }
    assertThat(history.getAllJobs(queue)).isEmpty();
  }

  @Test
  void stompTextIsTheSameWithAndWithoutContentLength() throws Exception {
    String queue = createWorkerQueue();
    String destination = "destination:" + getAddress(queue);
    String xml = "<name>Jürgen 🌱</name>";
    try (var stomp = new StompPyClient(server)) {
      stomp.send(xml, destination);
      stomp.send(xml, destination, "content-length:" + xml.getBytes(UTF_8).length);
    }
    history.awaitCount(queue, JobState.SUCCEEDED, 2);
    for (JobRecord job : history.getAllJobs(queue)) {
      assertThat(jobs.body(job.id()).text()).isEqualTo(xml);
      assertThat(jobs.result(job.id()).text()).isEqualTo(xml);
      assertThat(job.properties()).isEmpty();
    }
  }

  @Test
  void stompSenderGetsTheRejectionReason() throws Exception {
    String destination = "destination:" + getAddress(createWorkerQueue());
    assertThat(sendAndGetError("destination:" + getAddress("misspelled"))).contains("misspelled");
    assertThat(sendAndGetError(destination, "ttl:soon")).contains("\"soon\" is not");
    assertThat(sendAndGetError(destination, "priority:12")).contains("12 is not between 0 and 9");
  }

  private String sendAndGetError(String... headers) throws Exception {
    try (var stomp = new StompPyClient(server)) {
      StompPyClient.Frame response = stomp.sendFrame("SEND", "text", headers);
      assertThat(response.getCommand()).isEqualTo("ERROR");
      return response.getHeader("message") + response.getBody();
    }
  }

  @Test
  void jmsSenderGetsAnErrorForAnUnknownQueueOrTopic() {
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(
              () -> jms.createProducer().send(JmsClients.createQueue("misspelled"), "text"))
          .hasMessageContaining("misspelled");
      assertThatThrownBy(
              () -> jms.createProducer().send(JmsClients.createTopic("misspelled"), "text"))
          .hasMessageContaining("misspelled");
    }
  }
}
