package io.waybill.broker.queue;

import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.hold.MemoryBudget;
import io.waybill.wire.address.Addresses;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.paging.PagingManager;
import org.apache.activemq.artemis.core.server.ActivateCallback;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.server.impl.QueueFactoryImpl;
import org.apache.activemq.artemis.utils.actors.ArtemisExecutor;
import org.apache.activemq.artemis.utils.actors.OrderedExecutor;
import org.jspecify.annotations.Nullable;

/** Creates a {@link JobQueue} for each queue and durable subscription, and owns what they share. */
public final class JobQueueFactory extends QueueFactoryImpl {
  private static final String MEMORY_PROPERTY = "waybill.scheduler-memory-bytes";
  private static final long STOP_TIMEOUT_SECONDS = 10;
  private static final long FLUSH_TIMEOUT_SECONDS = 5;

  final LedgerAppender ledger;
  final MemoryBudget budget;

  // A scheduler waits for the disk, and so has no thread of the broker's bounded pool.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("waybill-scheduler").daemon().factory());
  private final Set<QueueController> controllers = ConcurrentHashMap.newKeySet();
  private final Set<QueueController> controllersWithUniqueSends = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean spilling = new AtomicBoolean();
  private volatile boolean active;

  private JobQueueFactory(ActiveMQServer server, LedgerAppender ledger, long pagingThreshold) {
    super(
        server.getExecutorFactory(),
        server.getScheduledPool(),
        server.getAddressSettingsRepository(),
        server.getStorageManager(),
        server);
    setPostOffice(server.getPostOffice());
    this.ledger = ledger;
    // A queue spills before its address pages, with room for the sends that arrive meanwhile.
    budget = new MemoryBudget(Long.getLong(MEMORY_PROPERTY, pagingThreshold / 5 * 4));
  }

  /** Call before the broker loads its journal. */
  public static JobQueueFactory install(
      ActiveMQServer server, LedgerAppender ledger, long pagingThreshold) {
    var factory = new JobQueueFactory(server, ledger, pagingThreshold);
    ((ActiveMQServerImpl) server).replaceQueueFactory(factory);
    // By default the journal stores only a message's first ten failed deliveries.
    server.getConfiguration().setMaxRedeliveryRecords(-1);
    server.registerActivateCallback(
        new ActivateCallback() {
          @Override
          public void deActivate() {
            factory.stopSchedulers();
          }
        });
    return factory;
  }

  /** Call once the journal is loaded and the internal queues exist, before clients connect. */
  public void startSchedulers() {
    active = true;
    controllers.forEach(QueueController::start);
  }

  private void stopSchedulers() {
    awaitAll(controllers.stream().map(QueueController::stop).toList(), STOP_TIMEOUT_SECONDS);
  }

  @Override
  public Queue createQueueWith(
      QueueConfiguration configuration, PagingManager pagingManager, @Nullable Filter filter) {
    // A non-durable subscriber's queue contains messages that are not jobs.
    if (!configuration.isDurable()
        || !Addresses.isJobAddress(configuration.getAddress().toString())) {
      return super.createQueueWith(configuration, pagingManager, filter);
    }
    var queue =
        new JobQueue(
            configuration,
            filter,
            getPageSubscription(configuration, pagingManager, filter),
            createExecutor(),
            server,
            this);
    controllers.add(queue.getController());
    if (active) {
      queue.getController().start();
    }
    return queue;
  }

  @Override
  public void queueRemoved(Queue queue) {
    super.queueRemoved(queue);
    if (queue instanceof JobQueue jobQueue) {
      controllers.remove(jobQueue.getController());
    }
  }

  ArtemisExecutor createExecutor() {
    return new OrderedExecutor(threads);
  }

  /** Inside the journal's directory, so that the two are shared, copied and deleted together. */
  QueueDirectory getDirectory(Queue queue) {
    Path journalDirectory = server.getConfiguration().getJournalLocation().toPath();
    return new QueueDirectory(journalDirectory.resolve("waybill-queues", queue.getID().toString()));
  }

  void spillIfNeeded() {
    if (budget.isExceeded() && spilling.compareAndSet(false, true)) {
      spillLargestQueue();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The scheduler's thread logs a task's failure.
  private void spillLargestQueue() {
    controllers.stream()
        .filter(controller -> budget.isNearlyExceeded() && controller.getSpillableBytes() > 0)
        .max(Comparator.comparingLong(QueueController::getSpillableBytes))
        .ifPresentOrElse(
            largest -> largest.spillChunk().whenComplete((_, _) -> spillLargestQueue()),
            () -> spilling.set(false));
  }

  void onUniqueSend(QueueController controller) {
    controllersWithUniqueSends.add(controller);
  }

  /** Waits until the committed sends with a unique key are recorded in the ledger. */
  public void flushUniqueSends() {
    if (!controllersWithUniqueSends.isEmpty()) {
      controllersWithUniqueSends.retainAll(controllers);
      awaitAll(
          controllersWithUniqueSends.stream()
              .filter(QueueController::hasUnrecordedSends)
              .map(QueueController::flushEvents)
              .toList(),
          FLUSH_TIMEOUT_SECONDS);
    }
  }

  /** A scheduler that fails or blocks is reported by the health check. */
  private static void awaitAll(List<? extends CompletableFuture<?>> futures, long timeoutSeconds) {
    CompletableFuture.allOf(futures.toArray(CompletableFuture[]::new))
        .orTimeout(timeoutSeconds, TimeUnit.SECONDS)
        .handle((_, _) -> true)
        .join();
  }
}
