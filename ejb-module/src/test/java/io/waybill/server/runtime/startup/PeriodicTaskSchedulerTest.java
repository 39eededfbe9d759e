package io.waybill.server.runtime.startup;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.WaybillException;
import io.waybill.internal.time.ManualTimeSource;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class PeriodicTaskSchedulerTest {
  private static final TaskSchedule EVERY_SECOND = TaskSchedule.onEveryNode("sample", ofSeconds(1));

  private final ManualTimeSource clock = new ManualTimeSource(Instant.EPOCH);
  private boolean leader = true;
  private boolean idle;

  private final class RecordingTask implements PeriodicTask {
    final TaskSchedule schedule;
    final List<Long> runMillis = new ArrayList<>();
    Runnable action = () -> {};
    int backlogRunCount;
    Instant dueAt = Instant.MIN;

    RecordingTask(TaskSchedule schedule) {
      this.schedule = schedule;
    }

    @Override
    public TaskSchedule getTaskSchedule() {
      return schedule;
    }

    @Override
    public void runTask() {
      runMillis.add(clock.millis());
      action.run();
    }

    @Override
    public boolean hasBacklog() {
      return runMillis.size() <= backlogRunCount;
    }

    @Override
    public Optional<Instant> findNextDueTime() {
      return Optional.of(dueAt).filter(clock.instant()::isBefore);
    }
  }

  @Test
  void eachTaskRunsAtItsOwnPeriod() {
    var fast = new RecordingTask(EVERY_SECOND);
    var slow = new RecordingTask(TaskSchedule.onEveryNode("slow", ofSeconds(3)));
    runUntil(createScheduler(fast, slow), 4000);
    assertThat(fast.runMillis).containsExactly(250L, 1250L, 2250L, 3250L);
    assertThat(slow.runMillis).containsExactly(250L, 3250L);
  }

  @Test
  void leaderOnlyTaskRunsAsSoonAsTheNodeLeads() {
    var task = new RecordingTask(TaskSchedule.onLeader("purge", ofSeconds(10)));
    var scheduler = createScheduler(task);
    leader = false;
    runUntil(scheduler, 3000);
    leader = true;
    runUntil(scheduler, 4000);
    assertThat(task.runMillis).containsExactly(3000L);
  }

  @Test
  void blockedTaskIsNotStartedAgainAndDelaysNoOther() {
    var other = new RecordingTask(EVERY_SECOND);
    var scheduler =
        createScheduler(
            new RecordingTask(TaskSchedule.onEveryNode("blocked", ofMillis(250))), other);
    List<Runnable> blockedRuns = new ArrayList<>();
    for (int step = 0; step < 10; step++) {
      clock.advance(ofMillis(250));
      scheduler.startDueTasks((name, run) -> {
        if (name.equals("blocked")) {
          blockedRuns.add(run);
        } else {
          run.run();
        }
      });
    }
    assertThat(blockedRuns).hasSize(1);
    assertThat(other.runMillis).containsExactly(250L, 1250L, 2250L);
  }

  @Test
  void failureIsLoggedOnceAndRetriedEvenWhenIdle() {
    var task = new RecordingTask(EVERY_SECOND.withIdleBackoff());
    task.action =
        () -> {
          throw WaybillException.unavailable("connection refused", null);
        };
    idle = true;
    List<String> messages = new ArrayList<>();
    Logger logger = Logger.getLogger(PeriodicTaskScheduler.class.getName());
    logger.setFilter(logRecord -> !messages.add(logRecord.getMessage()));
    try {
      runUntil(createScheduler(task), 5000);
    } finally {
      logger.setFilter(null);
    }
    assertThat(task.runMillis).containsExactly(250L, 2250L, 4250L);
    assertThat(messages)
        .singleElement()
        .asString()
        .startsWith("Periodic task sample failed; retrying in 2000 ms: ")
        .endsWith("connection refused");
  }

  @Test
  void idleServerRunsOnceMoreAndThenAtTheIdlePeriod() {
    var task = new RecordingTask(EVERY_SECOND.withIdleBackoff());
    var scheduler = createScheduler(task);
    runUntil(scheduler, 1000);
    idle = true;
    runUntil(scheduler, 100_000);
    assertThat(task.runMillis).containsExactly(250L, 1250L, 61_250L);
  }

  @Test
  void changeEndsTheBackoff() {
    var task = new RecordingTask(EVERY_SECOND.withIdleBackoff());
    var scheduler = createScheduler(task);
    idle = true;
    runUntil(scheduler, 20_000);
    idle = false;
    runUntil(scheduler, 22_000);
    assertThat(task.runMillis).containsExactly(250L, 20_000L, 21_000L);
  }

  @Test
  void idleServerRunsATaskAtItsDueTime() {
    var task = new RecordingTask(EVERY_SECOND.withIdleBackoff());
    task.dueAt = Instant.ofEpochMilli(30_100);
    idle = true;
    runUntil(createScheduler(task), 50_000);
    assertThat(task.runMillis).containsExactly(250L, 30_250L);
  }

  @Test
  void newLeaderDiscardsItsDueTime() {
    var task = new RecordingTask(TaskSchedule.onLeader("scan", ofSeconds(1)).withIdleBackoff());
    var scheduler = createScheduler(task);
    idle = true;
    runUntil(scheduler, 1000);
    leader = false;
    runUntil(scheduler, 5000);
    leader = true;
    runUntil(scheduler, 9000);
    assertThat(task.runMillis).containsExactly(250L, 5000L);
  }

  @Test
  void backlogShortensThePeriodEvenWhenIdle() {
    var task = new RecordingTask(EVERY_SECOND.withIdleBackoff());
    task.backlogRunCount = 2;
    idle = true;
    runUntil(createScheduler(task), 10_000);
    assertThat(task.runMillis).containsExactly(250L, 500L, 750L);
  }

  @Test
  void taskRunsOnAVirtualThreadWithTheStartersClassLoader() throws Exception {
    var task = new RecordingTask(EVERY_SECOND);
    var threadFuture = new CompletableFuture<Thread>();
    var loaderFuture = new CompletableFuture<ClassLoader>();
    task.action =
        () -> {
          loaderFuture.complete(Thread.currentThread().getContextClassLoader());
          threadFuture.complete(Thread.currentThread());
        };
    var scheduler =
        new PeriodicTaskScheduler(List.of(task), TimeSource.SYSTEM, () -> true, () -> false);
    ClassLoader originalLoader = Thread.currentThread().getContextClassLoader();
    try (var loader = new URLClassLoader(new URL[0])) {
      Thread.currentThread().setContextClassLoader(loader);
      try (var _ = scheduler.start()) {
        Thread.currentThread().setContextClassLoader(originalLoader);
        assertThat(threadFuture.get(30, TimeUnit.SECONDS).isVirtual()).isTrue();
        assertThat(loaderFuture.get()).isSameAs(loader);
      }
    }
  }

  private PeriodicTaskScheduler createScheduler(PeriodicTask... tasks) {
    return new PeriodicTaskScheduler(List.of(tasks), clock, () -> leader, () -> idle);
  }

  /** Acts as the timer thread until the clock reaches {@code endMillis}, exclusive. */
  private void runUntil(PeriodicTaskScheduler scheduler, long endMillis) {
    while (clock.millis() < endMillis) {
      clock.advance(Duration.ofNanos(scheduler.startDueTasks((_, run) -> run.run())));
    }
  }
}
