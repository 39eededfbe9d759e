package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Page;
import io.waybill.Peeked;
import io.waybill.Received;
import io.waybill.Selector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Pulling through the facade. */
class PullingIT extends AbstractMessagingTest {
  @Test
  void receivedJobIsCompletedWithAResult() {
    queues.put("scans", Map.of("pull", "true"));
    JobId id = waybill.send(Job.of("scans", "", "page 1"));

    Received job = waybill.receive("scans", Duration.ofSeconds(20)).orElseThrow();
    waybill.progress(job.lease(), 50, "reading");
    waybill.complete(job.lease(), "read " + job.body().text());

    assertThat(awaitOutcome(id).as(String.class)).isEqualTo("read page 1");
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts().get(0).node())
        .contains("admin");
    assertThat(waybill.receive("scans", Duration.ZERO)).isEmpty();
  }

  @Test
  void jobsAreChosenBySelectorCorrelationIdAndPriority() {
    String queue = createPullQueue();
    Job job = Job.of(queue, "", null);
    List<JobId> ids =
        waybill.sendAll(
            List.of(
                job,
                job.withPriority(8),
                job.withProperty("size", 12),
                job.withCorrelationId("O'Brien")));
    assertThat(receiveAndComplete(queue, Selector.correlationId("O'Brien"))).isEqualTo(ids.get(3));
    assertThat(receiveAndComplete(queue, new Selector("size > 10"))).isEqualTo(ids.get(2));
    assertThat(receiveAndComplete(queue, Selector.ALL)).isEqualTo(ids.get(1));
    assertThat(receiveAndComplete(queue, Selector.ALL)).isEqualTo(ids.get(0));
  }

  private JobId receiveAndComplete(String queue, Selector selector) {
    Received job = waybill.receive(queue, selector, TIMEOUT).orElseThrow();
    waybill.complete(job.lease(), null);
    return job.id();
  }

  @Test
  void expiredLeaseReleasesItsJobAndALateCompletionIsRejected() {
    String queue = createPullQueue("lease=1s");
    JobId id = waybill.send(Job.of(queue, "", null));
    Received first = waybill.receive(queue, TIMEOUT).orElseThrow();
    Received second = waybill.receive(queue, TIMEOUT).orElseThrow();
    waybill.complete(second.lease(), "second");
    assertThatThrownBy(() -> waybill.complete(first.lease(), "first"))
        .hasMessageContaining("lease has ended");
    assertThat(awaitOutcome(id).as(String.class)).isEqualTo("second");
  }

  @Test
  void completionCountsOnlyIfItsTransactionCommits() {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "", null));
    waybill.send(Job.of(createWorkerQueue(), "collect", queue));
    assertThat(awaitOutcome(id).as(String.class)).isEqualTo("attempt 2");
  }

  @Test
  void failedJobKeepsItsHeadersThroughRetries() {
    String queue = createPullQueue("maxAttempts=2");
    JobId id =
        waybill.send(
            Job.of(queue, "", null).withPriority(7).withCorrelationId("c").withProperty("n", 1L));
    for (int attempt : List.of(1, 2, 1)) {
      Received job = waybill.receive(queue, TIMEOUT).orElseThrow();
      assertThat(job)
          .extracting("id", "attempt", "priority", "correlationId", "properties")
          .containsExactly(id, attempt, 7, "c", Map.of("n", 1L));
      waybill.fail(job.lease(), "no paper");
      if (attempt == 2) {
        assertThat(history.awaitState(id, JobState.FAILED).error()).contains("no paper");
        jobs.retry(id);
      }
    }
  }

  @Test
  void peekConsumesNoJob() {
    String queue = createPullQueue();
    List<JobId> ids = waybill.sendAll(List.of(Job.of(queue, "", "a"), Job.of(queue, "", "b")));

    Page<Peeked> first = waybill.peek(queue, null, 1, true);
    Page<Peeked> second = waybill.peek(queue, first.next(), 1, false);

    assertThat(first.items())
        .extracting(Peeked::job)
        .extracting(JobRecord::id)
        .containsExactly(ids.get(0));
    assertThat(first.items().get(0).body()).isNull();
    assertThat(second.items().get(0).body().text()).isEqualTo("b");
    assertThat(waybill.peek(ids.get(0), false).orElseThrow().body().text()).isEqualTo("a");
    assertThat(receiveAndComplete(queue, Selector.ALL)).isEqualTo(ids.get(0));
  }
}
