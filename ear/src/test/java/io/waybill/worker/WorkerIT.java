package io.waybill.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Outcome;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import io.waybill.worker.Printing.Order;
import io.waybill.worker.Printing.Receipt;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A worker in the user's own WAR, beside the EAR. */
@ExtendWith(ArquillianExtension.class)
class WorkerIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final Waybill waybill = remote.getWaybill();
  private final HistoryClient history = new HistoryClient(server);

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("printing", Printing.class);
  }

  @Test
  void deployingAWorkerCreatesItsQueue() {
    assertThat(remote.getQueues().get("printing").workers()).isNotEmpty();
  }

  @Test
  void jsonIsBoundToTheParameterAndTheResultComesBack() {
    assertThat(requestOutcome("print-order", new Order("Faust", 3)).as(Receipt.class))
        .isEqualTo(new Receipt("Faust", 6, 1));
  }

  @Test
  void actionTakesText() {
    assertThat(requestOutcome("shout", "grün 🌱").as(String.class)).isEqualTo("GRÜN 🌱");
  }

  @Test
  void actionTakesBytes() {
    assertThat(requestOutcome("invert", new byte[] {0, -1, 15}).as(byte[].class))
        .containsExactly(-1, 0, -16);
  }

  @Test
  void actionTakesTheRawMessage() {
    Job job = Job.of("printing", "inspect", "A4").withProperty("tray", 2);
    assertThat(waybill.request(job, TIMEOUT).as(String.class)).isEqualTo("A4 on tray 2");
  }

  @Test
  void historyHasTheCompleteRecordOfAFacadeJob() {
    Instant before = Instant.now();
    waybill.send(
        Job.of("printing", "shout", "story")
            .withCorrelationId("by-facade")
            .withProperty("tray", 2));
    assertCompleteRecord("by-facade", before);
  }

  @Test
  void plainJmsJobHasTheSameRecordDespiteAForgedUserId() {
    Instant before = Instant.now();
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer()
          .setJMSCorrelationID("by-jms")
          .setProperty("action", "shout")
          .setProperty("tray", 2)
          .setProperty("JMSXUserID", "mallory")
          .send(JmsClients.createQueue("printing"), "story");
    }
    assertCompleteRecord("by-jms", before);
  }

  private void assertCompleteRecord(String correlationId, Instant before) {
    JobRecord job =
        history.awaitSingleJob(
            JobQuery.ALL.where(JobQuery.Field.CORRELATION_ID, correlationId), JobState.SUCCEEDED);
    assertThat(job.submitter()).isEqualTo(Server.USER);
    assertThat(job.queue()).isEqualTo("printing");
    assertThat(job.action()).isEqualTo("shout");
    assertThat(job.properties()).containsEntry("tray", 2);
    assertThat(remote.getJobs().body(job.id()).text()).isEqualTo("story");
    assertThat(remote.getJobs().result(job.id()).text()).isEqualTo("STORY");
    assertThat(
            List.of(
                before.minusMillis(1),
                job.submittedAt(),
                job.startedAt(),
                job.finishedAt(),
                Instant.now()))
        .isSorted();
    assertThat(job.duration()).isBetween(Duration.ZERO, TIMEOUT);
    assertThat(job.attempts()).hasSize(1);
    assertThat(job.attempts().get(0).node()).isNotBlank();
    assertThat(job.attempts().get(0).error()).isNull();
  }

  @Test
  void failingJobBacksOffAndThenEndsAsFailed() {
    remote.getQueues().put("jamming-for-good", Map.of("maxAttempts", "4", "retryDelay", "200ms"));

    JobRecord job =
        history.awaitState(waybill.send(Job.of("jamming-for-good", "jam", "99")), JobState.FAILED);

    assertThat(job.error()).contains("paper jam 4");
    List<AttemptRecord> attempts = job.attempts();
    assertThat(attempts)
        .extracting(attempt -> attempt.error().message())
        .containsExactly("paper jam 1", "paper jam 2", "paper jam 3", "paper jam 4");
    for (int retry = 1; retry < attempts.size(); retry++) {
      Duration halfOfDoubledDelay = Duration.ofMillis(100L << (retry - 1));
      assertThat(
              Duration.between(
                  attempts.get(retry - 1).startedAt(), attempts.get(retry).startedAt()))
          .isGreaterThanOrEqualTo(halfOfDoubledDelay);
    }
  }

  @Test
  void retriedJobKeepsItsHeadersAndRepliesToItsCaller() {
    remote.getQueues().put("jamming-twice", Map.of("retryDelay", "10ms"));
    Job job =
        Job.of("jamming-twice", "jam", "2")
            .withPriority(7)
            .withCorrelationId("kept")
            .withProperty("tray", 2);

    Outcome outcome = waybill.request(job, TIMEOUT);

    assertThat(outcome.as(String.class)).isEqualTo("cleared");
    JobRecord record = history.awaitState(outcome.id(), JobState.SUCCEEDED);
    assertThat(record.attempts()).hasSize(3);
    assertThat(record.priority()).isEqualTo(7);
    assertThat(record.correlationId()).isEqualTo("kept");
    assertThat(record.properties()).containsEntry("tray", 2);
  }

  @Test
  void unreadableBodyFailsWithoutARetryAndTheNextJobRuns() {
    JobRecord job =
        history.awaitState(
            waybill.send(Job.of("printing", "print-order", "{not json")), JobState.FAILED);

    assertThat(job.error()).contains("Order");
    assertThat(job.attempts()).hasSize(1);
    assertNextJobRuns();
  }

  @Test
  void unknownQueueIsRejectedByNameOnEveryRoute() {
    assertThatThrownBy(() -> waybill.send(Job.of("prnting", "shout", "x")))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining("prnting");
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() -> jms.createProducer().send(JmsClients.createQueue("prnting"), "x"))
          .hasMessageContaining("prnting");
    }
    assertNextJobRuns();
  }

  @Test
  void oversizedBodyIsRejectedWithTheLimitAndTheNextJobRuns() {
    byte[] body = new byte[(int) Limits.BODY_BYTES + 1];
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() ->
              jms.createProducer()
                  .setProperty("action", "invert")
                  .send(JmsClients.createQueue("printing"), body))
          .hasMessageContaining("limit");
    }
    assertNextJobRuns();
  }

  private void assertNextJobRuns() {
    assertThat(requestOutcome("shout", "next").as(String.class)).isEqualTo("NEXT");
  }

  private Outcome requestOutcome(String action, Object body) {
    return waybill.request(Job.of("printing", action, body), TIMEOUT);
  }
}
