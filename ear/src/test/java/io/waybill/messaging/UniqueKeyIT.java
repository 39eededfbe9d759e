package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.messaging.QueueClient.Protocol;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UniqueKeyIT extends AbstractMessagingTest {
  private final RestClient rest = new RestClient(server);

  @Test
  void twentyConcurrentSendsReturnOneJob() throws Exception {
    String queue = createPullQueue();
    var barrier = new CyclicBarrier(20);
    Callable<String> send =
        () -> {
          barrier.await();
          return sendOverHttp(queue, "uniqueKey=k").getString("id");
        };
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<String>> ids = executor.invokeAll(Collections.nCopies(20, send));
      assertThat(ids.stream().map(Future::resultNow))
          .containsOnly(awaitSingleJob(queue, JobState.WAITING).id().toString());
    }
  }

  @Test
  void repeatedHttpSendRespondsWithTheExistingJob() {
    String queue = createPullQueue();
    JsonObject first = sendOverHttp(queue, "uniqueKey=k&delay=1h&label=first");
    assertThat(sendOverHttp(queue, "uniqueKey=k&label=second")).isEqualTo(first);
    assertThat(first.getString("state")).isEqualTo("scheduled");

    JsonObject replaced = sendOverHttp(queue, "uniqueKey=k&debounce=3h&label=third");
    assertThat(replaced.getString("id")).isEqualTo(first.getString("id"));
    assertThat(replaced.getString("label")).isEqualTo("third");
    assertThat(Instant.parse(replaced.getString("dueAt")))
        .isAfter(Instant.now().plus(Duration.ofHours(2)));
  }

  @Test
  void bulkItemsWithOneUniqueKeyShareAnId() {
    String queue = createPullQueue();
    String items =
        """
        {"body": "old", "uniqueKey": "k", "debounce": "1h"}
        {"body": "other", "uniqueKey": " ", "fairnessKey": "tenant"}
        {"body": "new", "uniqueKey": "k", "debounce": "1h"}
        """;
    List<JobId> ids =
        rest.post("/queues/" + queue + "/jobs/bulk", items)
            .assertSuccess()
            .getJson()
            .getJsonArray("ids")
            .getValuesAs((JsonString id) -> JobId.parse(id.getString()));
    assertThat(ids.get(2)).isEqualTo(ids.get(0)).isNotEqualTo(ids.get(1));
    assertThat(history.getAllJobs(queue)).hasSize(2);
    assertThat(waybill.find(ids.get(1)).orElseThrow().properties())
        .isEqualTo(Map.of("fairnessKey", "tenant"));
    try (Body body = jobs.body(ids.get(0))) {
      assertThat(body.text()).isEqualTo("new");
    }
  }

  @ParameterizedTest
  @EnumSource
  void invalidOptionsAreRejectedWithTheReason(Protocol protocol) throws IOException {
    String queue = createPullQueue();
    Map<String, Map<String, String>> optionsByReason =
        Map.of(
            "requires a uniqueKey", Map.of("debounce", "5s", "uniqueKey", " "),
            "excludes delay", Map.of("uniqueKey", "k", "debounce", "5s", "delay", "1h"),
            "is not a duration", Map.of("uniqueKey", "k", "debounce", "soon"),
            "shorter than 1ms", Map.of("uniqueKey", "k", "debounce", "0"),
            "with an idempotency key", Map.of("uniqueKey", "k", "idempotencyKey", "i"),
            "with after", Map.of("uniqueKey", "k", "after", UUID.randomUUID().toString()));
    for (var entry : optionsByReason.entrySet()) {
      assertRejected(protocol, queue, entry.getValue(), entry.getKey());
    }
    assertThat(history.getAllJobs(queue)).isEmpty();
    assertRejected(
        protocol, createWorkerQueue("batchSize=2"), Map.of("uniqueKey", "k"), "batch queue");
  }

  @Test
  void uniqueKeyIsRejectedWithAReplyAddressOrATopic() throws IOException {
    String queue = createPullQueue();
    String topic = generateName("topic");
    queues.putTopic(topic);
    assertThatThrownBy(() -> waybill.request(Job.of(queue, "", "x").withUniqueKey("k"), TIMEOUT))
        .hasMessageContaining("with a reply address or a request");
    assertRejected(
        Protocol.STOMP,
        queue,
        Map.of("uniqueKey", "k", "replyTo", "replies"),
        "with a reply address");
    assertThatThrownBy(() -> waybill.publish(Job.of(topic, "", "x").withUniqueKey("k")))
        .hasMessageContaining("with a topic");
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSProducer producer = jms.createProducer().setProperty("uniqueKey", "k");
      assertThatThrownBy(() -> producer.send(JmsClients.createTopic(topic), "x"))
          .hasMessageContaining("with a topic");
    }
  }

  @Test
  void stompDebounceWithoutAUnitIsInMilliseconds() throws IOException {
    String queue = createPullQueue();
    try (QueueClient client = Protocol.STOMP.connect(server)) {
      client.send(queue, "x", Map.of("unique_key", "k", "debounce", "3600000"));
    }
    JobRecord job = awaitSingleJob(queue, JobState.SCHEDULED);
    assertThat(Duration.between(job.submittedAt(), job.dueAt()).toSeconds())
        .isBetween(3590L, 3610L);
  }

  @Test
  void workerChildInheritsNoCopiedUniqueKeyButKeepsAnExplicitOne() {
    KeysIT.deployRelayWorker();
    String queue = createQueue(generateName("relayed"));
    String outputQueue = createQueue(RelayWorker.OUTPUT_PREFIX + queue, "pull=true");
    history.awaitState(waybill.send(createDebouncedJob(queue, "split")), JobState.SUCCEEDED);
    List<JobRecord> children = history.getAllJobs(outputQueue);
    assertThat(children).filteredOn(job -> job.action().equals("explicit")).hasSize(1);
    assertThat(children)
        .filteredOn(job -> job.action().equals("copied"))
        .extracting(JobRecord::properties)
        .containsExactly(Map.of("fairnessKey", "tenant"), Map.of("fairnessKey", "tenant"));
  }

  @Test
  void relayedMessageInheritsNoUniqueKeyButKeepsItsOwn() throws JMSException {
    String source = createPullQueue();
    String target = createPullQueue();
    waybill.send(createDebouncedJob(source, ""));
    try (JMSContext jms = JmsClients.connect(server)) {
      Message received =
          jms.createConsumer(JmsClients.createQueue(source)).receive(TIMEOUT.toMillis());
      JMSProducer producer = jms.createProducer();
      for (Enumeration<?> names = received.getPropertyNames(); names.hasMoreElements(); ) {
        String name = names.nextElement().toString();
        if (!name.startsWith("JMS")) {
          producer.setProperty(name, received.getObjectProperty(name));
        }
      }
      producer.send(JmsClients.createQueue(target), "copied");
      producer.setProperty("uniqueKey", "own").send(JmsClients.createQueue(target), "own");
    }
    assertThat(history.getAllJobs(target))
        .extracting(JobRecord::properties)
        .containsExactlyInAnyOrder(
            Map.of("fairnessKey", "tenant"), Map.of("fairnessKey", "tenant", "uniqueKey", "own"));
  }

  @Test
  void resentCopyIsANewJob() {
    String queue = createPullQueue();
    JobId copy = jobs.resend(waybill.send(createDebouncedJob(queue, "")), Body.of("edited"));
    assertThat(waybill.find(copy).orElseThrow().properties())
        .isEqualTo(Map.of("fairnessKey", "tenant"));
    assertThat(history.getAllJobs(queue)).hasSize(2);
  }

  private static Job createDebouncedJob(String queue, String action) {
    return Job.of(queue, action, "x")
        .withFairnessKey("tenant")
        .withUniqueKey("k")
        .withDebounce(Duration.ofMillis(10));
  }

  private JsonObject sendOverHttp(String queue, String query) {
    return rest.post("/queues/" + queue + "/jobs?" + query, "x").assertSuccess().getJson();
  }

  private void assertRejected(
      Protocol protocol, String queue, Map<String, String> options, String expectedReason)
      throws IOException {
    try (QueueClient client = protocol.connect(server)) {
      assertThatThrownBy(() -> client.send(queue, "x", options))
          .hasMessageContaining(expectedReason);
    }
  }
}
