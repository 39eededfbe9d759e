package io.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Outcome;
import io.waybill.StepRecord;
import io.waybill.StepRecord.State;
import io.waybill.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepsTest {
  private static final Duration HOUR = Duration.ofHours(1);

  interface Workflow {
    Object run(Attempt attempt) throws Exception;
  }

  public class WorkflowWorker implements Worker {
    @Action(name = "run", queue = "flows")
    public Object runWorkflow(Attempt attempt) throws Exception {
      return workflow.run(attempt);
    }

    @Action(name = "double", queue = "children")
    public int doubleNumber(Integer number, Attempt attempt) {
      if (number < 0) {
        throw attempt.giveUp("negative number");
      }
      return 2 * number;
    }
  }

  private final TestWaybill waybill =
      new TestWaybill(Instant.parse("2030-01-01T00:00:00Z")).withWorker(new WorkflowWorker());
  private final List<String> effects = new ArrayList<>();
  private Workflow workflow;

  @Test
  void retryResumesAtTheFailedStepWithTheStoredResults() {
    SentJob job =
        start(attempt -> {
          int reserved = attempt.runStep("reserve", Integer.class, () -> addEffect("reserve"));
          attempt.runStep("charge", () -> failIf(addEffect("charge") == 2));
          return reserved;
        });
    waybill.advance(HOUR);

    assertThat(effects).containsExactly("reserve", "charge", "charge");
    assertThat(job.outcome().as(Integer.class)).isEqualTo(1);
  }

  @Test
  void stepAddedBeforeAFailedStepRunsOnceAndTheFailedStepRunsAgain() {
    SentJob job =
        start(attempt -> {
          attempt.runStep("reserve", () -> addEffect("reserve"));
          attempt.runStep("charge", () -> failIf(true));
          return null;
        });
    workflow =
        attempt -> {
          attempt.runStep("screen", () -> addEffect("screen"));
          attempt.runStep("reserve", () -> addEffect("reserve"));
          attempt.runStep("charge", () -> addEffect("charge"));
          return null;
        };
    waybill.advance(HOUR);

    assertThat(effects).containsExactly("reserve", "screen", "charge");
    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void caughtFailureIsReplayedInsteadOfRunningTheStepAgain() {
    SentJob job =
        start(attempt -> {
          String error = "";
          try {
            attempt.runStep("card", () -> failIf(addEffect("card") == 1));
          } catch (IOException declined) {
            error = declined.getMessage();
            attempt.runStep("invoice", () -> addEffect("invoice"));
          }
          attempt.sleep("pause", HOUR);
          return error;
        });
    waybill.advance(HOUR);

    assertThat(effects).containsExactly("card", "invoice");
    assertThat(job.outcome().as(String.class)).isEqualTo("declined");
  }

  @Test
  void sleepEndsAtItsRecordedTimeAndUsesNoAttempt() {
    SentJob job = start(this::sleepOneHour);
    waybill.advance(HOUR.minusMillis(1));
    assertThat(job.state()).isEqualTo(JobState.SCHEDULED);

    waybill.advance(Duration.ofMillis(1));

    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job.attempts()).isEqualTo(1);
    assertThat(job.steps()).extracting(StepRecord::duration).containsExactly(HOUR);
  }

  @Test
  void runNowEndsASleep() {
    SentJob job = start(this::sleepOneHour);
    waybill.runNow(job.id());
    waybill.drain();
    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void firstSignalOfANameIsKeptEvenIfItComesEarly() {
    workflow = this::awaitApproval;
    JobId id = waybill.send(Job.of("flows", "run", null));
    waybill.signal(id, " Approved ", "first");
    waybill.signal(id, "approved", "second");

    assertThat(waybill.await(id, Duration.ZERO).as(String.class)).isEqualTo("first");
    assertThatThrownBy(() -> waybill.signal(id, "approved", "late"))
        .hasMessageContaining("already ended as succeeded");
  }

  @Test
  void waitingJobFreesItsOrderKeyAndWakesOnItsSignal() {
    workflow = this::awaitApproval;
    Job keyed = Job.of("flows", "run", null).withOrderKey("customer");
    List<JobId> ids = waybill.sendAll(List.of(keyed, keyed));
    waybill.drain();

    waybill.signal(ids.get(1), "approved", "yes");
    waybill.drain();

    assertThat(ids)
        .extracting(id -> waybill.job(id).state())
        .containsExactly(JobState.WAITING, JobState.SUCCEEDED);
  }

  @Test
  void timeoutIsReplayedAlthoughTheSignalArrivesLater() {
    SentJob job =
        start(attempt -> {
          Object answer = awaitApproval(attempt);
          sleepOneHour(attempt);
          return answer;
        });
    waybill.advance(HOUR);
    waybill.signal(job.id(), "approved", "late");
    waybill.advance(HOUR);

    assertThat(job.outcome().as(String.class)).isEqualTo("timed out");
    assertThat(job.steps())
        .extracting(StepRecord::name, StepRecord::state)
        .containsExactly(tuple("approved", State.TIMED_OUT), tuple("pause", State.SUCCEEDED));
  }

  @Test
  void awaitedJobIsSentOnceAndItsFailureIsThrown() {
    SentJob job =
        start(attempt -> {
          try {
            return attempt.awaitJob("first", Job.of("children", "double", -1), Integer.class);
          } catch (Outcome.NoResult failed) {
            return attempt.awaitJob("second", Job.of("children", "double", 21), Integer.class);
          }
        });

    assertThat(job.outcome().as(Integer.class)).isEqualTo(42);
    assertThat(waybill.sent("children")).hasSize(2);
    assertThat(job.steps().getFirst().error()).contains("negative number");
  }

  @Test
  void handlersAreRegisteredOnceAndSentInReverseOrderOnExpiry() {
    workflow =
        attempt -> {
          attempt.onFailure(Job.of("undo", "release", addEffect("top")));
          attempt.runStep("charge", () -> attempt.onFailure(Job.of("undo", "refund", 0)));
          attempt.sleep("pause", Duration.ofMinutes(1));
          return awaitApproval(attempt);
        };
    waybill.send(Job.of("flows", "run", null).withTimeToLive(Duration.ofMinutes(30)));
    waybill.advance(HOUR);

    assertThat(effects).hasSize(2);
    assertThat(waybill.sent("undo"))
        .extracting(handler -> handler.job().action(), handler -> handler.body(Integer.class))
        .containsExactly(tuple("refund", 0), tuple("release", 1));
  }

  @Test
  void repeatedNameFailsTheJobEvenIfTheWorkerCatchesTheError() {
    assertFails(
        attempt -> {
          attempt.runStep("mail", () -> addEffect("mail"));
          assertThatThrownBy(() -> attempt.runStep("Mail", () -> addEffect("mail")));
          return null;
        },
        "Step \"Mail\": the name is used twice");
    assertThat(effects).hasSize(1);
  }

  @Test
  void swallowedSuspensionFailsTheJob() {
    assertFails(
        attempt -> {
          try {
            return awaitApproval(attempt);
          } catch (RuntimeException swallowed) {
            return "approved";
          }
        },
        "Step \"approved\": the worker swallowed");
  }

  @Test
  void wrappedSuspensionStillSuspends() {
    SentJob job =
        start(attempt -> {
          try {
            return awaitApproval(attempt);
          } catch (RuntimeException suspension) {
            throw new IllegalStateException(suspension);
          }
        });
    assertThat(job.state()).isEqualTo(JobState.WAITING);
  }

  @Test
  void nestedStepFailsTheJob() {
    assertFails(
        attempt -> attempt.runStep("outer", String.class, () -> awaitApproval(attempt)),
        "steps cannot nest");
  }

  @Test
  void stepWhoseKindChangedFailsTheJob() {
    SentJob job = start(this::sleepOneHour);
    workflow = attempt -> attempt.runStep("pause", Integer.class, () -> 1);
    waybill.advance(HOUR);
    assertThat(job.outcome().toString()).contains("its kind is run, and was sleep");
  }

  @Test
  void signalThatDoesNotMatchItsTypeFailsTheJob() {
    SentJob job = start(attempt -> attempt.awaitSignal("count", Integer.class, HOUR).isPresent());
    waybill.signal(job.id(), "count", "many");
    waybill.drain();

    assertThat(job.state()).isEqualTo(JobState.FAILED);
    assertThat(job.steps()).extracting(StepRecord::state).containsExactly(State.FAILED);
  }

  @Test
  void resultsAndStepCountsAboveTheLimitsFailTheJob() {
    assertFails(attempt -> runSteps(attempt, 1, Limits.STEP_RESULT_BYTES + 1), "limit of 256 KiB");
    assertFails(attempt -> runSteps(attempt, 65, Limits.STEP_RESULT_BYTES), "limit of 16 MiB");
    assertFails(attempt -> runSteps(attempt, Limits.STEPS_PER_JOB + 1, 1), "limit of 1000 steps");
  }

  private static String runSteps(Attempt attempt, int stepCount, int resultBytes) {
    for (int index = 0; index < stepCount; index++) {
      attempt.runStep("step " + index, byte[].class, () -> new byte[resultBytes]);
    }
    return "done";
  }

  private String sleepOneHour(Attempt attempt) {
    attempt.sleep("pause", HOUR);
    return "awake";
  }

  private String awaitApproval(Attempt attempt) {
    return attempt.awaitSignal("approved", String.class, HOUR).orElse("timed out");
  }

  private SentJob start(Workflow newWorkflow) {
    workflow = newWorkflow;
    JobId id = waybill.send(Job.of("flows", "run", null));
    waybill.drain();
    return waybill.job(id);
  }

  private void assertFails(Workflow failingWorkflow, String expectedError) {
    assertThat(start(failingWorkflow).outcome())
        .isInstanceOfSatisfying(
            Outcome.Failed.class, failed -> assertThat(failed.error()).contains(expectedError));
  }

  /** Returns the number of effects so far. */
  private int addEffect(String effect) {
    effects.add(effect);
    return effects.size();
  }

  private static void failIf(boolean condition) throws IOException {
    if (condition) {
      throw new IOException("declined");
    }
  }
}
