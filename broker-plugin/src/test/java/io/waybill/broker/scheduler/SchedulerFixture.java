package io.waybill.broker.scheduler;

import io.waybill.QueueSettings;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.MemoryBudget;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.internal.time.ManualTimeSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.activemq.artemis.core.server.MessageReference;

/** A real scheduler and hold file, with a manual clock, a fake journal and no thread. */
final class SchedulerFixture implements AutoCloseable {
  static final String QUEUE = "orders";

  /** Takes as many jobs as it has credit. */
  static final class TestConsumer implements JobConsumer {
    final JobFilter filter;
    final Consumer<QueuedJob> receiver;
    int credit;

    TestConsumer(JobFilter filter, Consumer<QueuedJob> receiver) {
      this.filter = filter;
      this.receiver = receiver;
    }

    @Override
    public JobFilter getFilter() {
      return filter;
    }

    @Override
    public boolean isWorker() {
      return filter instanceof JobFilter.Actions;
    }

    @Override
    public boolean hasCredit() {
      return credit > 0;
    }

    @Override
    public boolean offerJob(QueuedJob job) {
      credit--;
      receiver.accept(job);
      return true;
    }
  }

  final ManualTimeSource clock = new ManualTimeSource(Instant.parse("2027-03-01T00:00:00Z"));
  final FakeJournal journal = new FakeJournal();
  final MemoryBudget budget;
  QueueSettings settings = QueueSettings.DEFAULTS;
  HoldStore store;
  Scheduler scheduler;

  private final Path directory;
  private final List<TestConsumer> consumers = new ArrayList<>();

  SchedulerFixture(Path directory, long memoryBytes) throws Exception {
    this.directory = directory;
    budget = new MemoryBudget(memoryBytes);
    start();
  }

  private void start() throws Exception {
    store = new HoldStore(directory, journal, budget);
    scheduler = new Scheduler(store, journal, clock);
    scheduler.configure(settings);
    consumers.forEach(scheduler::addConsumer);
    scheduler.recoverJobs(
        journal.references.stream().map(reference -> new QueuedJob(QUEUE, reference)).toList());
  }

  /** Like kill -9: the hold file loses its changes since the last checkpoint. */
  void restart() throws Exception {
    store.close();
    start();
  }

  void configure(Map<String, String> changes) {
    settings = settings.with(changes);
    scheduler.configure(settings);
  }

  TestConsumer addConsumer(JobFilter filter, Consumer<QueuedJob> receiver) {
    var consumer = new TestConsumer(filter, receiver);
    consumers.add(consumer);
    scheduler.addConsumer(consumer);
    return consumer;
  }

  void sendJob(TestJob job) {
    scheduler.addJob(new QueuedJob(QUEUE, journal.addMessage(job.toMessage(), job.dueAt)));
  }

  void completeJob(MessageReference reference) {
    journal.references.remove(reference);
    scheduler.completeJob(reference);
  }

  /** Runs passes until only an event or the clock can create more work, and returns their count. */
  int runPasses() throws Exception {
    int passCount = 0;
    long delay = 0;
    while (delay == 0) {
      if (++passCount > 10_000) {
        throw new AssertionError("The scheduler never becomes idle");
      }
      delay = scheduler.runPass();
      if (budget.isExceeded()) {
        while (budget.isNearlyExceeded()) {
          store.spillChunk();
        }
      }
    }
    return passCount;
  }

  @Override
  public void close() {
    store.close();
  }
}
