package io.waybill.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobState;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StartPolicyTest {
  private static final JobId JOB_ID = new JobId(new UUID(1, 2));
  private static final StartConditions ALL_BUT_A_REQUEST =
      new StartConditions(null, "truncated", true, true, true, true);

  @Test
  void jobWithNoConditionStarts() {
    assertThat(StartPolicy.decide(StartConditions.of(null, false)))
        .isEqualTo(new StartDecision.Start());
  }

  @Test
  void controlRequestPrecedesEveryOtherCondition() {
    var cancel = new ControlRequest(JOB_ID, "orders", 0, null, "admin");
    var move = new ControlRequest(JOB_ID, "orders", 0, "returns", "admin");

    assertThat(StartPolicy.decide(new StartConditions(cancel, "truncated", true, true, true, true)))
        .isEqualTo(new StartDecision.Stop(JobState.CANCELLED, "Cancelled by admin"));
    assertThat(StartPolicy.decide(new StartConditions(move, "truncated", true, true, true, true)))
        .isEqualTo(new StartDecision.Move("returns", "admin"));
  }

  @Test
  void otherConditionsApplyInOrder() {
    StartConditions notExpired = StartConditions.of(null, false).withCrashLimitReached(true);

    assertThat(StartPolicy.decide(ALL_BUT_A_REQUEST))
        .isEqualTo(new StartDecision.Fail(Failure.of("Unreadable body", "truncated")));
    assertThat(StartPolicy.decide(ALL_BUT_A_REQUEST.withBodyError(null)))
        .isEqualTo(new StartDecision.Expire());
    assertThat(StartPolicy.decide(notExpired.withBatchItem(true).withQueueDeleted(true)))
        .isEqualTo(new StartDecision.Stop(JobState.CANCELLED, "Its queue was deleted"));
    assertThat(StartPolicy.decide(notExpired.withBatchItem(true)))
        .isEqualTo(new StartDecision.Collect());
    assertThat(StartPolicy.decide(notExpired))
        .isInstanceOfSatisfying(
            StartDecision.Stop.class,
            stop -> assertThat(stop.state()).isEqualTo(JobState.INTERRUPTED));
  }

  @Test
  void requestAppliesToOneRunInOneQueue() {
    var request = new ControlRequest(JOB_ID, "orders", 1, null, "admin");

    assertThat(request.appliesTo("orders", 1)).isTrue();
    assertThat(request.appliesTo("orders", 2)).isFalse();
    assertThat(request.appliesTo("returns", 1)).isFalse();
  }

  @Test
  void jobIsScheduledOnlyUntilItsDueTime() {
    Instant dueAt = Instant.parse("2027-03-01T08:00:00Z");

    assertThat(StartPolicy.getInitialState(dueAt, dueAt.minusMillis(1)))
        .isEqualTo(JobState.SCHEDULED);
    assertThat(StartPolicy.getInitialState(dueAt, dueAt)).isEqualTo(JobState.WAITING);
  }
}
