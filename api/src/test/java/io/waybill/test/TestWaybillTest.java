package io.waybill.test;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TestWaybillTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final List<String> recordedTexts = new ArrayList<>();
  private final TestWaybill waybill = new TestWaybill(START).withWorker(new ShopWorker());

  /** A body that is serialized as JSON. */
  public record Order(String title, int copies) {}

  /** An application's worker. */
  public class ShopWorker implements Worker {
    @Action(name = "print", queue = "shop")
    public int print(Order order, Attempt attempt) {
      attempt.log("printing " + order.title());
      waybill.send(Job.of("shop", "note", "printed"));
      return order.copies();
    }

    @Action(queue = "sh*")
    public void note(String text) {
      recordedTexts.add(text);
    }

    @Action(name = "split", queue = "shop")
    public void sendPartsWithCopiedKey(Attempt attempt) {
      Job part = Job.of("parts", "make", "x");
      for (int i = 0; i < 3; i++) {
        waybill.send(
            part.withProperty("idempotencyKey", attempt.properties().get("idempotencyKey")));
        waybill.send(part.withIdempotencyKey("own-key"));
      }
    }

    @Action(name = "jam", queue = "shop")
    public void failFirstAttempts(int times, Attempt attempt) throws IOException {
      if (attempt.number() <= times) {
        throw new IOException("paper jam");
      }
    }

    @Action(name = "decide", queue = "shop")
    public void throwVerdict(String verdict, Attempt attempt) {
      throw switch (verdict) {
        case "reject" -> attempt.reject("not ours");
        case "give up" -> attempt.giveUp("no paper");
        default -> attempt.snooze(Duration.parse(verdict));
      };
    }

    @Action(name = "bill", queue = "bills")
    public void bill(Batch<Integer> batch, Attempt attempt) throws IOException {
      for (Batch.Item<Integer> item : batch) {
        if (item.body() == 0) {
          break;
        } else if (item.body() < 0) {
          item.fail("negative");
        } else {
          item.succeed(item.body() * 2);
        }
      }
      failFirstAttempts(1, attempt);
    }
  }

  @Test
  void sendIsRecordedAndNothingRuns() {
    waybill.assertNothingSent();
    waybill.send(Job.of("shop", "print", new Order("Faust", 3)));
    SentJob sent = waybill.assertSent(" Shop", "PRINT");
    assertThat(sent.body(Order.class)).isEqualTo(new Order("Faust", 3));
    assertThat(sent.state()).isEqualTo(JobState.WAITING);
  }

  @Test
  void jobsSentByAWorkerDoNotInheritItsIdempotencyKey() {
    waybill.send(Job.of("shop", "split", "x").withIdempotencyKey("order-1"));
    waybill.drain();
    assertThat(waybill.sent("parts"))
        .extracting(part -> part.getProperty("idempotencyKey"))
        .containsExactly("", "own-key", "", "");
  }

  @Test
  void failedAssertionListsTheSentJobs() {
    waybill.publish(Job.of("news", "flash", "x"));
    assertThatThrownBy(() -> waybill.assertSent("shop", "print"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("flash on news");
    assertThatThrownBy(waybill::assertNothingSent).isInstanceOf(AssertionError.class);
  }

  @Test
  void drainRunsJobsAndTheJobsThatTheySend() {
    SentJob job = sendJob(Job.of("shop", "print", new Order("Faust", 3)));
    waybill.drain();
    assertThat(job.outcome().as(int.class)).isEqualTo(3);
    assertThat(job.log()).containsExactly("printing Faust");
    assertThat(recordedTexts).containsExactly("printed");
  }

  @Test
  void jobsRunByPriorityThenInOrderAndOncePerKey() {
    Job keyed = note("a").withIdempotencyKey("k");
    waybill.sendAll(List.of(keyed, note("b"), keyed, note("urgent").withPriority(9)));
    waybill.drain();
    assertThat(recordedTexts).containsExactly("urgent", "a", "b");
  }

  @Test
  void delayedJobRunsWhenTheClockReachesIt() {
    sendJob(note("later").withDelay(ofHours(1)));
    SentJob stale = sendJob(note("stale").withDelay(ofHours(1)).withTimeToLive(ofMinutes(5)));
    waybill.advance(ofMinutes(59));
    assertThat(recordedTexts).isEmpty();
    waybill.advance(ofMinutes(1));
    assertThat(recordedTexts).containsExactly("later");
    assertThat(stale.state()).isEqualTo(JobState.EXPIRED);
    assertThat(waybill.clock().instant()).isEqualTo(START.plus(ofHours(1)));
  }

  @Test
  void retriesBackOffUntilMaxAttemptsAndHoldTheirOrderKey() {
    waybill.withQueue("shop", Map.of("maxAttempts", "3", "retryDelay", "10s"));
    SentJob job = sendJob(Job.of("shop", "jam", 99).withOrderKey("tray"));
    sendJob(note("behind").withOrderKey("tray"));
    waybill.advance(ofSeconds(29));
    assertThat(job.attempts()).isEqualTo(2);
    assertThat(recordedTexts).isEmpty();
    waybill.advance(ofSeconds(1));
    assertThat(job.state()).isEqualTo(JobState.FAILED);
    assertThat(job.thrown()).hasMessage("paper jam");
    assertThat(recordedTexts).containsExactly("behind");
  }

  @Test
  void requestMovesTheClockOnlyAsFarAsItsOutcome() {
    assertThat(waybill.request(Job.of("shop", "jam", 1), ofMinutes(1)))
        .isInstanceOf(Outcome.Succeeded.class);
    assertThat(waybill.clock().instant()).isEqualTo(START.plusSeconds(1));
  }

  @Test
  void verdictsAndUnreadableBodiesAreNotRetried() {
    List<SentJob> jobs =
        List.of(
            sendJob(Job.of("shop", "decide", "reject")),
            sendJob(Job.of("shop", "decide", "give up")),
            sendJob(Job.of("shop", "print", "no JSON")),
            sendJob(Job.of("shop", "decide", "PT1H")));
    waybill.drain();
    assertThat(jobs)
        .extracting(SentJob::state)
        .containsExactly(JobState.CANCELLED, JobState.FAILED, JobState.FAILED, JobState.SCHEDULED);
    assertThat(jobs).extracting(SentJob::attempts).containsExactly(1, 1, 1, 0);
  }

  @Test
  void infiniteRetryLoopFailsTheTest() {
    sendJob(Job.of("shop", "decide", "PT0S"));
    assertThatThrownBy(waybill::drain).hasMessageContaining("Still running decide");
  }

  @Test
  void jobWaitsForEveryDependency() {
    JobId slow = waybill.send(note("slow").withDelay(ofHours(2)));
    JobId fast = waybill.send(note("fast").withDelay(ofHours(1)));
    sendJob(note("dependent").after(slow).after(fast));
    JobId rejected = waybill.send(Job.of("shop", "decide", "reject"));
    SentJob cancelled = sendJob(note("never").after(rejected).after(fast));
    waybill.advance(ofHours(2));
    assertThat(recordedTexts).containsExactly("fast", "slow", "dependent");
    assertThat(cancelled.state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void jobWaitsForAnotherAndIsCancelledWithIt() {
    sendJob(note("after").after(waybill.send(note("first").withDelay(ofHours(1)))));
    SentJob orphan = sendJob(note("never").after(waybill.send(Job.of("shop", "decide", "reject"))));
    waybill.advance(ofHours(1));
    assertThat(recordedTexts).containsExactly("first", "after");
    assertThat(orphan.state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void itemsEndOnlyWhenTheirBatchSucceeds() {
    waybill.withQueue("bills", Map.of("batchOnRequest", "true"));
    List<JobId> ids =
        waybill.sendAll(
            List.<Object>of(2, -1, "text", 0, 7).stream()
                .map(body -> Job.of("bills", "bill", body))
                .toList());
    SentJob batch = waybill.release("bills").get(0);
    waybill.drain();
    assertThat(batch.state()).isEqualTo(JobState.RETRYING);
    assertThat(waybill.sent("bills")).extracting(SentJob::state).containsOnly(JobState.WAITING);
    waybill.advance(ofSeconds(1));
    assertThat(waybill.job(ids.get(0)).outcome().as(int.class)).isEqualTo(4);
    assertThat(waybill.sent("bills"))
        .extracting(SentJob::state)
        .containsExactly(
            JobState.SUCCEEDED,
            JobState.FAILED,
            JobState.FAILED,
            JobState.SUCCEEDED,
            JobState.FAILED);
  }

  @Test
  void classWithoutAnActionIsRejected() {
    assertThatThrownBy(() -> waybill.withWorker(new Worker() {}))
        .hasMessageContaining("no @Action method");
  }

  private SentJob sendJob(Job job) {
    return waybill.job(waybill.send(job));
  }

  private static Job note(String text) {
    return Job.of("shop", "note", text);
  }
}
