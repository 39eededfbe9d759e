package io.waybill.backlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.backlog.PullClient.Protocol;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scheduling beside a backlog that is mostly on disk, on the subclass's database. */
abstract class AbstractBacklogTest extends AbstractBacklogCrashTest {
  @Test
  void delayedJobsWaitOnDiskAndBlockNoJob() throws IOException {
    String queue = createQueue("backlog-delayed");
    List<JobId> ids = sendDelayedBacklog(queue);

    assertNewJobSucceeds(queue);

    assertThat(jobs.why(ids.getFirst())).startsWith("It is due at");
    jobs.runNow(ids.getFirst());
    history.awaitState(ids.getFirst(), JobState.SUCCEEDED);
    assertThat(readLogLines(queue)).containsExactly("runnable#1", "0#1");
  }

  @Test
  void heldJobsAreCancelledMovedAndPrioritized() throws IOException {
    String queue = createQueue("backlog-paused", "concurrency=1");
    queues.pause(queue);
    JobId largeId = waybill.send(Job.of(queue, "echo", createLargeBody(0)));
    List<JobId> ids = sendBacklog(queue);
    JobId urgentId = waybill.send(createJob(queue, "urgent").withPriority(9));
    awaitReason(urgentId, "is paused");

    jobs.move(largeId, createQueue("backlog-move-target"));
    for (JobId id : List.of(ids.getFirst(), ids.getLast())) {
      jobs.cancel(id);
      history.awaitState(id, JobState.CANCELLED);
    }

    assertThat(history.awaitState(largeId, JobState.SUCCEEDED).queue())
        .isEqualTo("backlog-move-target");
    assertThat(jobs.result(largeId).bytes()).isEqualTo(createLargeBody(0));
    queues.resume(queue);
    history.awaitCount(queue, JobState.SUCCEEDED, BACKLOG_SIZE - 1);
    List<String> lines = readLogLines(queue);
    assertThat(lines.getFirst()).isEqualTo("urgent#1");
    assertThat(lines.subList(1, lines.size()))
        .isEqualTo(formatFirstAttempts(IntStream.range(1, BACKLOG_SIZE - 1)));
  }

  @Test
  void backlogBehindOneOrderKeyBlocksNoOtherJobAndKeepsItsOrder() throws IOException {
    String queue = createQueue("backlog-one-key", "retryDelay=1h");
    JobId holderId = waybill.send(createFailingJob(queue, "holder", 1).withOrderKey("key"));
    waybill.sendAll(
        createJobs(
            3, index -> createJob(queue, index, createLargeBody(index)).withOrderKey("key")));
    List<JobId> ids = sendBacklog(queue, index -> createJob(queue, 3 + index).withOrderKey("key"));
    history.awaitState(holderId, JobState.RETRYING);

    assertNewJobSucceeds(queue);

    assertThat(files.listHeldBodies(queue)).hasSize(3);
    assertThat(jobs.why(ids.getFirst())).contains("behind job " + holderId);
    jobs.cancel(holderId);
    history.awaitState(ids.getLast(), JobState.SUCCEEDED);
    List<String> lines = readLogLines(queue);
    assertThat(lines.subList(2, lines.size()))
        .isEqualTo(formatFirstAttempts(IntStream.range(0, 3 + BACKLOG_SIZE)));
  }

  @Test
  void jobsWithoutAWorkerBlockNoJob() {
    String queue = createQueue("backlog-unserved");
    List<JobId> ids = sendBacklog(queue, _ -> Job.of(queue, "unserved", createBody(queue)));

    assertNewJobSucceeds(queue);

    assertThat(jobs.why(ids.getFirst())).contains("no worker for its action \"unserved\"");
  }

  @Test
  void selectorFindsItsJobBehindABacklogOnEveryProtocol() throws Exception {
    String queue = createQueue("selected", "pull=true");
    List<JobId> ids = sendBacklog(queue);
    for (Protocol protocol : Protocol.values()) {
      waybill.send(Job.of(queue, "", protocol.name()).withProperty("client", protocol.name()));
    }
    waybill.send(Job.of(queue, "", "x").withCorrelationId("immediate"));
    sendBacklog(queue);

    assertThat(rest.post("/queues/selected/take?correlationId=immediate").getStatus())
        .isEqualTo(200);
    for (Protocol protocol : Protocol.values()) {
      try (PullClient client = protocol.connect(server, queue, "client = '" + protocol + "'")) {
        assertThat(client.takeJob()).isEqualTo(protocol.name());
        awaitReason(ids.getFirst(), "no selector of the connected clients matches it");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void consumersWithDifferentSelectorsGetAllTheirKeyedJobs(boolean orderByKey) throws JMSException {
    String queue = createQueue("parity-" + orderByKey, "pull=true", "orderByKey=" + orderByKey);
    try (JMSContext context = JmsClients.connect(server)) {
      context.setAutoStart(false);
      List<JMSConsumer> consumers =
          List.of(
              context.createConsumer(JmsClients.createQueue(queue), "parity = 0"),
              context.createConsumer(JmsClients.createQueue(queue), "parity = 1"));
      // Each key has a job for one consumer, and then a job for the other.
      sendBacklog(
          queue,
          index ->
              createJob(queue, index)
                  .withOrderKey("key" + index / 2)
                  .withProperty("parity", index % 2));
      context.start();

      for (int index = 0; index < BACKLOG_SIZE; index++) {
        assertThat(consumers.get(index % 2).receive(TIMEOUT.toMillis()).getJMSCorrelationID())
            .isEqualTo(Integer.toString(index));
      }
    }
    history.awaitCount(queue, JobState.SUCCEEDED, BACKLOG_SIZE);
  }

  @ParameterizedTest
  @EnumSource
  void pulledJobKeepsItsOrderKeyThroughAFailureWhileTheAddressPages(Protocol protocol)
      throws Exception {
    String queue = createQueue("ordered-" + protocol, "pull=true", "retryDelay=10ms");
    List<JobId> ids =
        waybill.sendAll(createJobs(3, index -> Job.of(queue, "", "" + index).withOrderKey("key")));
    sendDelayedBacklog(queue);

    try (JMSContext _ = startPaging(queue);
        PullClient client = protocol.connect(server, queue, "")) {
      waybill.sendAll(
          createJobs(3, index -> Job.of(queue, "", "" + (3 + index)).withOrderKey("key")));
      for (int index = 0; index < 6; index++) {
        assertThat(client.takeJob()).isEqualTo("" + index);
        if (index == 0) {
          assertNothingToTake(queue);
          assertThat(jobs.why(ids.getLast())).contains("behind job " + ids.getFirst());
        }
        client.failJob();
        assertThat(client.takeJob()).isEqualTo("" + index);
        client.completeJob();
      }
      history.awaitCount(queue, JobState.SUCCEEDED, 6);
    }
    assertThat(awaitAttemptNumbers(ids.getFirst(), JobState.SUCCEEDED)).containsExactly(1, 2);
    assertNothingToTake(queue);
  }

  @Test
  void orderOfSendingSurvivesRetriesPrioritiesAndIdempotencyKeysWhileTheAddressPages()
      throws IOException {
    String queue = createQueue("backlog-ordered", "retryDelay=10ms");
    int keyCount = 7;
    try (JMSContext _ = startPaging(queue)) {
      waybill.sendAll(
          createJobs(
              BACKLOG_SIZE,
              index -> {
                Job job =
                    createFailingJob(queue, index, index % 5 == 0 ? 1 : 0)
                        .withOrderKey("key" + index % keyCount)
                        .withPriority(index * 10 / BACKLOG_SIZE);
                return index % 2 == 0 ? job : job.withIdempotencyKey("send" + index);
              }));
      history.awaitCount(queue, JobState.SUCCEEDED, BACKLOG_SIZE);
    }

    List<String> lines = readLogLines(queue);
    for (int key = 0; key < keyCount; key++) {
      List<String> expected = new ArrayList<>();
      for (int index = key; index < BACKLOG_SIZE; index += keyCount) {
        expected.add(index + "#1");
        if (index % 5 == 0) {
          expected.add(index + "#2");
        }
      }
      assertThat(lines).filteredOn(expected::contains).isEqualTo(expected);
    }
  }

  @Test
  void subscriptionsOfOneTopicHaveTheirOwnAttemptsAndCopies() throws Exception {
    Map<String, Integer> expectedAttemptCounts =
        Map.of(
            createQueue("two@news", "pull=true", "retryDelay=10ms", "maxAttempts=2"), 2,
            createQueue("four@news", "pull=true", "retryDelay=10ms", "maxAttempts=4"), 4,
            createQueue("once@news", "pull=true", "neverRepeat=true"), 1);
    waybill.publish(Job.of("news", "", "x").withCorrelationId("failing"));
    waybill.publish(Job.of("news", "echo", createLargeBody(0)).withCorrelationId("large"));
    try (JMSContext context = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      for (int i = 0; i < BACKLOG_SIZE; i++) {
        context.createProducer().send(JmsClients.createTopic("news"), createBody("news"));
      }
      context.commit();
    }
    assertThat(files.hasPaged("jms.topic.waybill.news")).isTrue();
    waybill.publish(Job.of("news", "echo", createLargeBody(1)).withCorrelationId("paged"));
    awaitHoldFile("news");
    String target = createQueue("backlog-news");
    queues.pause(target);

    for (var entry : expectedAttemptCounts.entrySet()) {
      String subscription = entry.getKey();
      try (PullClient client =
          Protocol.JMS.connect(server, subscription, "JMSCorrelationID = 'failing'")) {
        for (int i = 0; i < entry.getValue(); i++) {
          client.takeJob();
          client.failJob();
        }
        assertThat(awaitJob(subscription, "failing", JobState.FAILED).attempts())
            .hasSize(entry.getValue());
      }
      jobs.move(awaitJob(subscription, "large", JobState.WAITING).id(), target);
      jobs.move(awaitJob(subscription, "paged", JobState.WAITING).id(), target);
      history.awaitCount(subscription, JobState.WAITING, BACKLOG_SIZE);
    }

    queues.resume(target);
    history.awaitCount(target, JobState.SUCCEEDED, 6);
    for (JobRecord job : history.getAllJobs(target)) {
      assertThat(jobs.result(job.id()).bytes())
          .isEqualTo(createLargeBody(job.correlationId().equals("large") ? 0 : 1));
    }
  }

  @Test
  void pullQueueEnforcesEachLimit() {
    String queue = createQueue("limited", "pull=true", "lease=1h", "ratePeriod=1h");
    JobId lastId =
        sendBacklog(queue, index -> createJob(queue, index).withFairnessKey("a")).getLast();
    // Each limit admits one more job than the previous ones have.
    List<Map.Entry<String, String>> reasonsBySetting =
        List.of(
            Map.entry("concurrencyPerKey=1", "concurrencyPerKey of 1"),
            Map.entry("concurrency=2", "Clients hold 2 jobs"),
            Map.entry("rateLimitPerKey=1", "rateLimitPerKey of 1 in 1h"),
            Map.entry("rateLimit=1", "rate limit of 1 in 1h"));
    Map<String, String> settings = new HashMap<>();

    for (int index = 0; index < reasonsBySetting.size(); index++) {
      String[] setting = reasonsBySetting.get(index).getKey().split("=", 2);
      settings.replaceAll((_, _) -> "0");
      settings.put(setting[0], setting[1]);
      queues.put(queue, settings);

      assertThat(waybill.receive(queue, TIMEOUT).orElseThrow().correlationId())
          .isEqualTo("" + index);
      assertNothingToTake(queue);
      try (JMSContext context = JmsClients.connect(server)) {
        assertThat(context.createConsumer(JmsClients.createQueue(queue)).receiveNoWait()).isNull();
        assertThat(jobs.why(lastId)).contains(reasonsBySetting.get(index).getValue());
      }
    }
  }

  @Test
  void browserReadsHeldJobsInStartOrderAndLeavesNoFile() throws JMSException {
    String queue = createQueue("browsed", "pull=true");
    waybill.sendAll(createJobs(3, index -> createJob(queue, index, createLargeBody(index))));
    List<JobId> ids = sendBacklog(queue, index -> createJob(queue, 3 + index));
    awaitReason(waybill.send(createJob(queue, "urgent").withPriority(9)), "with 0 jobs ahead");
    assertThat(jobs.why(ids.getFirst())).contains("with 4 jobs ahead");
    createWait().until(() -> files.listHeldBodies(queue).size() == 3);
    List<Path> earlierFiles = files.listLargeMessages();

    try (JMSContext context = JmsClients.connect(server)) {
      try (QueueBrowser browser = context.createBrowser(JmsClients.createQueue(queue))) {
        Enumeration<?> messages = browser.getEnumeration();
        assertThat(readMessage(messages).getJMSCorrelationID()).isEqualTo("urgent");
        for (int index = 0; index < 3 + BACKLOG_SIZE; index++) {
          Message message = readMessage(messages);
          assertThat(message.getJMSCorrelationID()).isEqualTo("" + index);
          assertThat(message.getBody(byte[].class))
              .isEqualTo(index < 3 ? createLargeBody(index) : createBody(queue));
        }
        assertThat(messages.hasMoreElements()).isFalse();
      }
      // This browser skips a large job, and closes before the end.
      try (QueueBrowser browser =
          context.createBrowser(JmsClients.createQueue(queue), "JMSCorrelationID IN ('1', '2')")) {
        assertThat(readMessage(browser.getEnumeration()).getJMSCorrelationID()).isEqualTo("1");
      }
    }

    createWait()
        .untilAsserted(() -> assertThat(earlierFiles).containsAll(files.listLargeMessages()));
    assertThat(waybill.receive(queue, TIMEOUT)).isPresent();
    assertThat(waybill.receive(queue, TIMEOUT).orElseThrow().body().bytes())
        .isEqualTo(createLargeBody(0));
  }

  @Test
  void deletingAQueueCancelsItsHeldJobsAndDeletesItsFiles() {
    String queue = createQueue("deleted", "pull=true");
    waybill.send(Job.of(queue, "", createLargeBody(0)));
    sendBacklog(
        queue,
        index ->
            createJob(queue, index)
                .withOrderKey("key")
                .withDelay(index % 2 == 0 ? DAY : Duration.ZERO));
    Path directory = files.findHoldFile(queue).orElseThrow().getParent();

    queues.delete(queue);

    createWait()
        .untilAsserted(() ->
            assertThat(jobs.counts(JobQuery.ALL.where(JobQuery.Field.QUEUE, queue)))
                .containsEntry(JobState.CANCELLED, BACKLOG_SIZE + 1L));
    assertThat(directory).doesNotExist();
    assertNothingToTake(createQueue(queue, "pull=true"));
  }

  @Test
  void heldJobsExpireOnTimeAndFreeTheirOrderKey() {
    String queue = createQueue("expiring", "pull=true");
    List<JobId> ids =
        waybill.sendAll(
            createJobs(
                5,
                index ->
                    createJob(queue, index, index == 0 ? createLargeBody(0) : "x")
                        .withOrderKey("key")
                        .withTimeToLive(Duration.ofSeconds(2))));
    waybill.send(Job.of(queue, "", "successor").withOrderKey("key"));
    sendDelayedBacklog(queue);

    for (JobId id : ids) {
      JobRecord job = history.awaitState(id, JobState.EXPIRED);
      assertThat(job.finishedAt()).isBetween(job.expiresAt(), job.expiresAt().plusSeconds(5));
      assertThat(job.attempts()).isEmpty();
    }
    assertThat(waybill.receive(queue, TIMEOUT).orElseThrow().body().text()).isEqualTo("successor");
  }

  @Test
  void jobThatAJmsConsumerRollsBackIsCancelledOrMoved() throws Exception {
    String queue = createQueue("recalled", "pull=true", "retryDelay=1h");
    String target = createQueue("backlog-recall-target");
    List<JobId> ids =
        waybill.sendAll(
            createJobs(3, index -> Job.of(queue, "echo", "" + index).withOrderKey("key")));
    sendDelayedBacklog(queue);

    try (PullClient client = Protocol.JMS.connect(server, queue, "")) {
      assertThat(client.takeJob()).isEqualTo("0");
      history.awaitState(ids.get(0), JobState.RUNNING);
      assertThatThrownBy(() -> jobs.move(ids.get(0), target)).hasMessageContaining("is running");
      jobs.cancel(ids.get(0));
      client.failJob();
      history.awaitState(ids.get(0), JobState.CANCELLED);

      assertThat(client.takeJob()).isEqualTo("1");
      client.failJob();
      history.awaitState(ids.get(1), JobState.RETRYING);
      jobs.move(ids.get(1), target);
      assertThat(client.takeJob()).isEqualTo("2");
    }

    createWait().until(() -> waybill.find(ids.get(1)).orElseThrow().queue().equals(target));
    awaitReason(ids.get(1), "It is due at");
    jobs.runNow(ids.get(1));
    assertThat(awaitAttemptNumbers(ids.get(1), JobState.SUCCEEDED)).containsExactly(1, 2);
  }

  private JobRecord awaitJob(String queue, String correlationId, JobState state) {
    return history.awaitSingleJob(
        JobQuery.ALL
            .where(JobQuery.Field.QUEUE, queue)
            .where(JobQuery.Field.CORRELATION_ID, correlationId),
        state);
  }

  private static Message readMessage(Enumeration<?> messages) {
    assertThat(messages.hasMoreElements()).isTrue();
    return (Message) messages.nextElement();
  }

  private static List<String> formatFirstAttempts(IntStream indexes) {
    return indexes.mapToObj(index -> index + "#1").toList();
  }
}
