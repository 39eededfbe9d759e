package io.waybill.bench.app;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.SyntheticHistory;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Generates the ledger events of a job of the {@link SyntheticHistory}. */
final class SyntheticEvents {
  private static final Body BODY = Body.of(Payloads.SMALL);
  private static final Body RESULT = Body.of("done");
  private static final List<String> VERBS = List.of("create-", "update-", "close-");
  private static final List<String> ERRORS =
      List.of(
          "java.net.ConnectException",
          "java.net.SocketTimeoutException",
          "java.sql.SQLException",
          "java.lang.IllegalArgumentException",
          "java.lang.NullPointerException");

  private SyntheticEvents() {}

  static List<LedgerEvent> createEvents(
      SyntheticHistory syntheticHistory, int jobNumber, boolean searchable) {
    var random = new SplittableRandom(jobNumber);
    String queue = pickSkewed(SyntheticHistory.QUEUES, random);
    var id = new JobId(syntheticHistory.getJobId(jobNumber));
    var metadata =
        new JobMetadata(
            id,
            pickSkewed(VERBS, random) + queue,
            pickSkewed(SyntheticHistory.SUBMITTERS, random),
            0,
            1,
            0,
            searchable ? createHeaders(jobNumber, random) : Headers.NONE);
    long sentMicros = syntheticHistory.getSentMicros(jobNumber);
    long startedMicros = sentMicros + (long) (2000 * Math.exp(random.nextGaussian()));
    long durationMicros = (long) (30_000 * Math.exp(random.nextGaussian()));
    JobState state = pickState(random);
    AttemptRecord attempt =
        state == JobState.CANCELLED || state == JobState.EXPIRED
            ? null
            : new AttemptRecord(
                0,
                1,
                "node-1",
                HybridClock.toInstant(startedMicros),
                Duration.ofNanos(1000 * durationMicros),
                createFailure(state, random));
    return List.of(
        new LedgerEvent.Submitted(sentMicros, List.of(queue), metadata, BODY),
        new LedgerEvent.Changed(
            startedMicros + durationMicros,
            id,
            queue,
            0,
            state,
            attempt,
            LedgerEvent.Details.NONE,
            state == JobState.SUCCEEDED ? RESULT : Body.NONE));
  }

  private static Headers createHeaders(int jobNumber, SplittableRandom random) {
    Map<String, Object> values = new HashMap<>();
    values.put(Headers.CORRELATION_ID, "order-" + SyntheticHistory.getOrderNumber(jobNumber));
    values.put("region", pickSkewed(SyntheticHistory.REGIONS, random));
    if (SyntheticHistory.isLabelled(jobNumber)) {
      values.put(Property.LABEL, "Order " + SyntheticHistory.getOrderNumber(jobNumber));
      values.put("order", SyntheticHistory.getOrderNumber(jobNumber));
    }
    return new Headers(Job.DEFAULT_PRIORITY, 0, null, values);
  }

  private static JobState pickState(SplittableRandom random) {
    return switch (random.nextInt(100)) {
      case 0, 1 -> JobState.FAILED;
      case 2 -> JobState.CANCELLED;
      case 3 -> JobState.EXPIRED;
      default -> JobState.SUCCEEDED;
    };
  }

  private static @Nullable Failure createFailure(JobState state, SplittableRandom random) {
    String type = pickSkewed(ERRORS, random);
    String site = "shop.Work.call(Work.java:42)";
    return state == JobState.FAILED
        ? new Failure(type, site, "Synthetic failure", type + ("\n\tat " + site).repeat(30))
        : null;
  }

  private static String pickSkewed(List<String> choices, SplittableRandom random) {
    return choices.get((int) (choices.size() * Math.pow(random.nextDouble(), 2)));
  }
}
