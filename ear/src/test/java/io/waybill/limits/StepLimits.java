package io.waybill.limits;

import static io.waybill.limits.ProtocolClients.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Property;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSContext;
import java.time.Duration;

/** The limits on steps and signals. */
final class StepLimits {
  private StepLimits() {}

  @ChecksLimit("A step's result")
  static void checkResultSize(DocumentedLimit limit, ProtocolClients clients) {
    assertStepsFail(1, limit.getValueAboveLimit(), limit, clients);
    JobId id = sendDelayedJob(clients);
    byte[] body = new byte[limit.getValueAboveLimit()];
    assertRejected(() -> clients.waybill.signal(id, "large", body), limit.getExpectedText());
    clients.assertJmsRejects(
        producer ->
            producer
                .setProperty(Property.JOB_ID, id.toString())
                .setProperty(Property.SIGNAL, "large")
                .send(JmsClients.createQueue(ProtocolClients.QUEUE), body),
        limit.getExpectedText());
  }

  @ChecksLimit("The step results of one job")
  static void checkTotalResultSize(DocumentedLimit limit, ProtocolClients clients) {
    int resultBytes = 200_000;
    assertStepsFail(limit.getValue() / resultBytes + 1, resultBytes, limit, clients);
  }

  @ChecksLimit("Steps of one job")
  static void checkStepCount(DocumentedLimit limit, ProtocolClients clients) {
    assertStepsFail(limit.getValueAboveLimit(), 1, limit, clients);
  }

  @ChecksLimit("Signals that one job keeps")
  static void checkSignalCount(DocumentedLimit limit, ProtocolClients clients) {
    JobId id = sendDelayedJob(clients);
    try (JMSContext jms = JmsClients.connect(clients.server, JMSContext.SESSION_TRANSACTED)) {
      for (int index = 0; index < limit.getValue(); index++) {
        jms.createProducer()
            .setProperty(Property.JOB_ID, id.toString())
            .setProperty(Property.SIGNAL, "signal " + index)
            .send(JmsClients.createQueue(ProtocolClients.QUEUE), "x");
      }
      jms.commit();
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> clients.remote.getJobs().listSignals(id).size() == limit.getValue());
    assertRejected(() -> clients.waybill.signal(id, "one more", null), limit.getExpectedText());
  }

  private static JobId sendDelayedJob(ProtocolClients clients) {
    return clients.waybill.send(ProtocolClients.JOB.withDelay(Duration.ofHours(1)));
  }

  private static void assertStepsFail(
      int stepCount, int resultBytes, DocumentedLimit limit, ProtocolClients clients) {
    Job job = Job.of("wordy", "steps", new int[] {stepCount, resultBytes});
    assertThat(clients.waybill.request(job, Duration.ofMinutes(1)))
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed -> assertThat(failed.error()).contains("limit of " + limit.getExpectedText()));
  }
}
