package io.waybill.bench.matrix;

import io.waybill.bench.load.ProtocolClient;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.measure.SendMode;
import java.util.List;
import java.util.Locale;

/** The operations that applications perform through a {@link ProtocolClient}. */
enum Feature {
  SEND,
  BULK_SEND,
  REQUEST,
  PUBLISH,
  PULL;

  private static final int MAX_COMMIT_BYTES = 4 << 20;

  List<Round> measure(
      SystemUnderTest systemUnderTest, ProtocolClient client, int bodyBytes, RoundTiming timing)
      throws Exception {
    int jobsPerCommit = this == BULK_SEND ? getJobsPerCommit(bodyBytes) : 1;
    int step = Math.max(jobsPerCommit, bodyBytes < 1000 ? 20 : 2);
    return timing.measureRounds(
        step, jobCount -> runRound(systemUnderTest, client, jobCount, jobsPerCommit, bodyBytes));
  }

  static int getJobsPerCommit(int bodyBytes) {
    return Math.min(SendMode.BATCH.getJobsPerCommit(), MAX_COMMIT_BYTES / bodyBytes);
  }

  private Round runRound(
      SystemUnderTest systemUnderTest,
      ProtocolClient client,
      int jobCount,
      int jobsPerCommit,
      int bodyBytes)
      throws Exception {
    String name =
        switch (this) {
          case SEND, BULK_SEND, REQUEST -> systemUnderTest.createWorkerQueue();
          case PUBLISH -> systemUnderTest.createTopic();
          case PULL -> systemUnderTest.createFilledQueue(jobCount, bodyBytes);
        };
    return Round.of(
        jobCount,
        () -> {
          switch (this) {
            case SEND, BULK_SEND -> client.send(name, jobCount, jobsPerCommit, bodyBytes);
            case REQUEST -> client.request(name, jobCount, bodyBytes);
            case PUBLISH -> client.publish(name, jobCount, bodyBytes);
            case PULL -> client.pull(name, jobCount, bodyBytes);
          }
          if (this == PULL) {
            systemUnderTest.awaitSucceeded(name, jobCount);
          } else {
            systemUnderTest.awaitProcessed(
                this == PUBLISH ? SystemUnderTest.getSubscriptionName(name) : name, jobCount);
          }
        });
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
