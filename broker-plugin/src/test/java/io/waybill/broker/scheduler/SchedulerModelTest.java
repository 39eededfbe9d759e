package io.waybill.broker.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobId;
import io.waybill.Setting;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.SchedulerFixture.TestConsumer;
import io.waybill.wire.command.WaitStatus.Reason;
import io.waybill.wire.message.ReturnReason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.activemq.artemis.core.filter.impl.FilterImpl;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Applies random sends, failures, cancels, pauses, setting changes and crashes to the scheduler and
 * to a reference. Memory holds about eight jobs, so most waiting jobs are in the hold file.
 */
final class SchedulerModelTest {
  private static final int SEED_COUNT = Integer.getInteger("waybill.model-seeds", 24);
  private static final int OPERATION_COUNT = 600;
  private static final long MEMORY_BYTES = 16_000;

  private final Map<TestConsumer, Predicate<TestJob>> consumers = new LinkedHashMap<>();
  private final Map<TestJob, MessageReference> deliveries = new HashMap<>();
  private final Set<JobId> cancelledIds = new LinkedHashSet<>();
  private Random random;
  private SchedulerFixture fixture;
  private ReferenceScheduler model;
  private int startCount;
  private boolean keysWereLimited;

  static LongStream listSeeds() {
    return LongStream.rangeClosed(1, SEED_COUNT);
  }

  @ParameterizedTest
  @MethodSource("listSeeds")
  void schedulerAgreesWithTheReference(long seed, @TempDir Path directory) throws Exception {
    random = new Random(seed);
    try (var openFixture = new SchedulerFixture(directory, MEMORY_BYTES)) {
      fixture = openFixture;
      model = new ReferenceScheduler(fixture.clock);
      if (seed % 4 == 0) {
        configure(Map.of("rateLimitPerKey", "1", "ratePeriod", "1s"));
      } else if (seed % 4 == 1) {
        configure(Map.of("concurrencyPerKey", "1"));
      }
      addConsumer(new JobFilter.All(), _ -> true);
      addConsumer(new JobFilter.Actions(Set.of("print")), job -> job.action.equals("print"));
      addConsumer(
          new JobFilter.Selector(FilterImpl.createFilter("region = 'south'")),
          job -> job.region.equals("south"));
      for (int index = 0; index < OPERATION_COUNT; index++) {
        runOperation(this::applyRandomOperation);
      }
      assertThat(startCount).isGreaterThan(20);
      assertThat(fixture.journal.importCount).isPositive();
      fixture.journal.stepsUntilCrash = Integer.MAX_VALUE;
      drainQueue();
    }
  }

  private void addConsumer(JobFilter filter, Predicate<TestJob> predicate) {
    consumers.put(
        fixture.addConsumer(filter, job -> checkStart(job, filter, predicate)), predicate);
  }

  private void configure(Map<String, String> changes) {
    fixture.configure(changes);
    model.settings = fixture.settings;
    keysWereLimited |=
        model.settings.number(Setting.CONCURRENCY_PER_KEY) > 0
            || model.settings.number(Setting.RATE_LIMIT_PER_KEY) > 0;
  }

  private interface Operation {
    void apply() throws Exception;
  }

  private void runOperation(Operation operation) throws Exception {
    try {
      operation.apply();
      fixture.runPasses();
    } catch (FakeJournal.CrashException _) {
      restart();
      fixture.runPasses();
    }
    applyReturns();
    checkIdleState();
  }

  private void applyRandomOperation() throws Exception {
    int choice = random.nextInt(100);
    if (choice < 30) {
      for (int count = random.nextInt(3); count >= 0; count--) {
        TestJob job = createRandomJob();
        model.jobs.add(job);
        fixture.sendJob(job);
      }
    } else if (choice < 48) {
      pickElement(List.copyOf(consumers.keySet())).credit += 1 + random.nextInt(3);
    } else if (choice < 76 && !model.runningJobs.isEmpty()) {
      endAttempt(pickElement(model.runningJobs));
    } else if (choice < 86) {
      fixture.clock.advance(Duration.ofMillis(500L * (1 + random.nextInt(4))));
    } else if (choice < 90 && !model.jobs.isEmpty()) {
      JobId id = pickElement(model.jobs).id;
      cancelledIds.add(id);
      fixture.scheduler.recallJobs(List.of(id));
    } else if (choice < 93 && !model.jobs.isEmpty()) {
      makeJobDue(pickElement(model.jobs));
    } else if (choice < 95) {
      model.paused = random.nextInt(3) == 0;
      fixture.scheduler.setPaused(model.paused);
    } else if (choice < 97) {
      configure(
          Map.of(
              "concurrencyPerKey", String.valueOf(keysWereLimited ? random.nextInt(3) : 0),
              "orderByKey", String.valueOf(random.nextInt(4) > 0)));
    } else if (choice < 98) {
      restart();
    } else {
      fixture.journal.stepsUntilCrash = random.nextInt(6);
    }
  }

  private TestJob createRandomJob() {
    var job = new TestJob();
    job.action = pickElement(List.of("print", "print", "mail"));
    job.region = pickElement(List.of("north", "north", "south"));
    job.fairnessKey = pickElement(List.of("", "", "tenant-1", "tenant-2"));
    job.orderKey = random.nextBoolean() ? null : "key-" + random.nextInt(5);
    job.priority = pickElement(List.of(0, 4, 4, 4, 9));
    job.dueAt = random.nextInt(4) == 0 ? createFutureTime(10) : 0;
    job.expiresAt = random.nextInt(8) == 0 ? createFutureTime(30) : 0;
    return job;
  }

  private long createFutureTime(int maxSeconds) {
    return fixture.clock.millis() + 1000L * (1 + random.nextInt(maxSeconds));
  }

  private <T> T pickElement(List<T> elements) {
    return elements.get(random.nextInt(elements.size()));
  }

  private void endAttempt(TestJob job) {
    MessageReference reference = deliveries.remove(job);
    switch (random.nextInt(5)) {
      case 0 -> {
        // A worker's retry: a new message, in the transaction that acknowledges the old one.
        model.removeJob(job);
        model.jobs.add(job);
        job.resumed = true;
        job.dueAt = createFutureTime(3);
        fixture.sendJob(job);
        fixture.completeJob(reference);
      }
      case 1 -> {
        // A client's rollback.
        model.runningJobs.remove(job);
        job.resumed = true;
        job.dueAt = random.nextBoolean() ? createFutureTime(3) : 0;
        reference.incrementDeliveryCount();
        reference.setScheduledDeliveryTime(job.dueAt);
        fixture.scheduler.requeueJob(reference);
      }
      default -> {
        model.removeJob(job);
        cancelledIds.remove(job.id);
        fixture.completeJob(reference);
      }
    }
  }

  private void makeJobDue(TestJob job) throws Exception {
    boolean delayed = !model.isDue(job);
    job.dueAt = delayed ? 0 : job.dueAt;
    try {
      assertThat(fixture.scheduler.makeJobDue(job.id, "admin")).isEqualTo(delayed);
    } catch (FakeJournal.CrashException _) {
      restart();
      fixture.scheduler.makeJobDue(job.id, "admin");
    }
  }

  private void restart() throws Exception {
    fixture.journal.stepsUntilCrash = Integer.MAX_VALUE;
    deliveries.clear();
    model.restart();
    fixture.restart();
    fixture.scheduler.setPaused(model.paused);
    // The application recalls the jobs of its stored requests when it starts.
    fixture.scheduler.recallJobs(cancelledIds);
  }

  private void applyReturns() {
    for (Map.Entry<JobId, ReturnReason> returned : fixture.journal.returnedJobs) {
      TestJob job = model.getJob(returned.getKey());
      assertThat(model.runningJobs).doesNotContain(job);
      assertThat(
              returned.getValue() == ReturnReason.EXPIRED
                  ? model.isExpired(job)
                  : returned.getValue() == ReturnReason.RECALLED && cancelledIds.contains(job.id))
          .as("%s was returned as %s", job, returned.getValue())
          .isTrue();
      model.removeJob(job);
      cancelledIds.remove(job.id);
    }
    fixture.journal.returnedJobs.clear();
  }

  private void checkStart(QueuedJob started, JobFilter filter, Predicate<TestJob> predicate) {
    applyReturns();
    TestJob job = model.getJob(started.id);
    List<TestJob> startable = model.listStartableJobs(predicate);
    assertThat(startable).contains(job);
    assertThat(cancelledIds).doesNotContain(job.id);
    // A key at its limit offers one job at a time, which a consumer with a filter may not match.
    if (filter instanceof JobFilter.All || !keysWereLimited) {
      assertThat(job.priority).isEqualTo(startable.getFirst().priority);
      if (job.fairnessKey.isEmpty()) {
        assertThat(startable.stream().filter(other -> other.fairnessKey.isEmpty()).findFirst())
            .contains(job);
      }
    }
    model.recordStart(job);
    deliveries.put(job, started.getReference());
    startCount++;
  }

  private void checkIdleState() {
    consumers.forEach((consumer, predicate) -> {
      if (consumer.credit > 0) {
        assertThat(model.listStartableJobs(predicate)).as("for %s", consumer.filter).isEmpty();
      }
    });
    assertThat(fixture.store.countJobs()).isEqualTo(model.jobs.size() - model.runningJobs.size());
    assertThat(fixture.budget.isExceeded()).isFalse();
    if (!model.jobs.isEmpty()) {
      TestJob job = pickElement(model.jobs);
      assertThat(fixture.scheduler.getView().getWaitStatus(job.id).reason())
          .as("%s", job)
          .isIn(listExpectedReasons(job));
    }
  }

  private List<Reason> listExpectedReasons(TestJob job) {
    if (model.runningJobs.contains(job)) {
      return List.of(Reason.DELIVERED);
    } else if (!model.isDue(job)) {
      return List.of(Reason.DUE_TIME);
    } else if (model.paused) {
      return List.of(Reason.PAUSED);
    } else if (model.isBlockedByOrderKey(job)) {
      return List.of(Reason.ORDER_KEY);
    }
    return model.isAtKeyLimit(job)
        ? List.of(Reason.KEY_CONCURRENCY, Reason.KEY_RATE)
        : List.of(Reason.READY);
  }

  private void drainQueue() throws Exception {
    model.paused = false;
    fixture.scheduler.setPaused(false);
    consumers.keySet().forEach(consumer -> consumer.credit = Integer.MAX_VALUE);
    for (int second = 0; second < 2000 && !model.jobs.isEmpty(); second++) {
      runOperation(() -> {
        List.copyOf(model.runningJobs).forEach(this::endAttempt);
        fixture.clock.advance(Duration.ofSeconds(1));
      });
    }
    assertThat(model.jobs).isEmpty();
    assertThat(fixture.journal.references).isEmpty();
  }
}
