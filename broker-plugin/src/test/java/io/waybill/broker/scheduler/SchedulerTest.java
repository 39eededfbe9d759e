package io.waybill.broker.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.SchedulerFixture.TestConsumer;
import io.waybill.wire.command.WaitStatus;
import io.waybill.wire.message.ReturnReason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.activemq.artemis.core.filter.impl.FilterImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that the reference scheduler leaves open: turns, pacing, and the cost of a backlog. */
final class SchedulerTest {
  private static final int BACKLOG_SIZE = 5000;

  private final List<QueuedJob> started = new ArrayList<>();
  private SchedulerFixture fixture;
  private TestConsumer worker;

  @BeforeEach
  void createScheduler(@TempDir Path directory) throws Exception {
    fixture = new SchedulerFixture(directory, 1_000_000);
    worker = fixture.addConsumer(new JobFilter.Actions(Set.of("print")), started::add);
  }

  @AfterEach
  void closeScheduler() {
    fixture.close();
  }

  @Test
  void keysTakeTurnsWithTheSharedKey() throws Exception {
    sendJobs(BACKLOG_SIZE, job -> job.fairnessKey = "a");
    sendJobs(10, job -> job.fairnessKey = "b");
    sendJobs(10, _ -> {});
    startJobs(18);
    assertThat(started.subList(3, 18))
        .extracting(job -> job.fairnessKey)
        .filteredOn("b"::equals)
        .hasSize(5);
    assertThat(started).filteredOn(job -> job.fairnessKey.isEmpty()).hasSizeBetween(6, 7);
  }

  @Test
  void newKeyTakesTheNextSlotAlsoAfterARestart() throws Exception {
    sendJobs(BACKLOG_SIZE, job -> job.fairnessKey = "a");
    startJobs(100);
    sendJobs(1, job -> job.fairnessKey = "b");
    startJobs(1);
    assertThat(started.getLast().fairnessKey).isEqualTo("b");
    started.forEach(job -> fixture.completeJob(job.getReference()));
    fixture.restart();
    startJobs(1);
    assertThat(started.getLast().sequence).isEqualTo(101);
    sendJobs(1, job -> job.fairnessKey = "c");
    startJobs(1);
    assertThat(started.getLast().fairnessKey).isEqualTo("c");
  }

  @Test
  void streamOfNewKeysDoesNotStarveABacklog() throws Exception {
    sendJobs(100, job -> job.fairnessKey = "backlog");
    for (int index = 0; index < 40; index++) {
      String key = "new-" + index;
      sendJobs(1, job -> job.fairnessKey = key);
      startJobs(1);
    }
    assertThat(started).filteredOn(job -> job.fairnessKey.equals("backlog")).hasSizeGreaterThan(5);
  }

  @Test
  void blockedBacklogsAreNotReadForARunnableJob() throws Exception {
    sendJobs(BACKLOG_SIZE, job -> job.action = "mail");
    sendJobs(BACKLOG_SIZE, job -> job.dueAt = fixture.clock.millis() + 60_000);
    sendJobs(BACKLOG_SIZE, job -> job.orderKey = "key");
    startJobs(1);
    int importCount = fixture.journal.importCount;
    var runnable = new TestJob();
    fixture.sendJob(runnable);
    worker.credit = 1;
    assertThat(fixture.runPasses()).isEqualTo(1);
    assertThat(started.getLast().id).isEqualTo(runnable.id);
    assertThat(fixture.journal.importCount).isEqualTo(importCount);
  }

  @Test
  void selectorScansABacklogOnce() throws Exception {
    sendJobs(BACKLOG_SIZE, _ -> {});
    TestConsumer client =
        fixture.addConsumer(
            new JobFilter.Selector(FilterImpl.createFilter("region = 'south'")), started::add);
    client.credit = 2;
    assertThat(fixture.runPasses()).isGreaterThan(1);
    for (int priority : new int[] {4, 9}) {
      var job = new TestJob();
      job.region = "south";
      job.priority = priority;
      fixture.sendJob(job);
      assertThat(fixture.runPasses()).isEqualTo(1);
      assertThat(started.getLast().id).isEqualTo(job.id);
    }
  }

  @Test
  void rateLimitSpacesStartsAndRefundsAnUnstartedJob() throws Exception {
    fixture.configure(Map.of("rateLimit", "10"));
    sendJobs(10, _ -> {});
    startJobs(100);
    assertThat(started).hasSize(1);
    assertThat(fixture.scheduler.runPass()).isEqualTo(Duration.ofMillis(100).toNanos());
    fixture.scheduler.requeueJob(started.getFirst().getReference());
    fixture.runPasses();
    assertThat(started).hasSize(2);
    fixture.clock.advance(Duration.ofMinutes(1));
    fixture.runPasses();
    assertThat(started).hasSize(3);
  }

  @Test
  void concurrencyLimitsAPullQueue() throws Exception {
    fixture.configure(Map.of("pull", "true", "concurrency", "2"));
    sendJobs(3, _ -> {});
    var last = new TestJob();
    fixture.sendJob(last);
    startJobs(10);
    assertThat(started).hasSize(2);
    assertThat(fixture.scheduler.getView().getWaitStatus(last.id))
        .isEqualTo(new WaitStatus(WaitStatus.Reason.CONCURRENCY, 0, null, 1));
    fixture.completeJob(started.getFirst().getReference());
    fixture.runPasses();
    assertThat(started).hasSize(3);
  }

  @Test
  void deliveredNeverRepeatJobIsInterruptedByARestart() throws Exception {
    fixture.configure(Map.of("pull", "true", "neverRepeat", "true"));
    sendJobs(2, _ -> {});
    startJobs(1);
    started.getFirst().getReference().incrementDeliveryCount();
    fixture.restart();
    assertThat(fixture.journal.returnedJobs)
        .containsExactly(Map.entry(started.getFirst().id, ReturnReason.INTERRUPTED));
    assertThat(fixture.store.countJobs()).isEqualTo(1);
  }

  private void sendJobs(int jobCount, Consumer<TestJob> customizer) throws Exception {
    for (int index = 0; index < jobCount; index++) {
      var job = new TestJob();
      customizer.accept(job);
      fixture.sendJob(job);
    }
    fixture.runPasses();
  }

  private void startJobs(int jobCount) throws Exception {
    worker.credit = jobCount;
    fixture.runPasses();
  }
}
