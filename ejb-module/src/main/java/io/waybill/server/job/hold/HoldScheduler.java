package io.waybill.server.job.hold;

import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.job.hold.HoldRepository.QueueDeletion;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * Runs the {@link HoldResolver}: at once on the node that stored a hold or a wakeup, and
 * periodically on the leader for deadlines and for work that a failure left.
 */
@ApplicationScoped
public class HoldScheduler implements PeriodicTask {
  private static final System.Logger LOG = System.getLogger(HoldScheduler.class.getName());
  private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(10);

  @Inject HoldResolver holdResolver;
  @Inject HoldReleaser holdReleaser;
  @Inject HoldRepository holdRepository;
  @Inject HoldWakeups holdWakeups;
  @Inject QueueRegistry queueRegistry;

  private final Semaphore runRequests = new Semaphore(0);
  private final Set<QueueDeletion> processedDeletions = new HashSet<>();
  private volatile boolean stopped;
  private boolean hasBacklog;

  /** Call once the queues are loaded, since a hold in an unknown queue is cancelled. */
  public AutoCloseable start() {
    Thread thread = Thread.ofPlatform().name("waybill-holds").start(this::serveRunRequests);
    holdWakeups.setListener(runRequests::release);
    return () -> {
      stopped = true;
      // No interrupt, which would close a file channel of the embedded database.
      runRequests.release();
      thread.join(SHUTDOWN_TIMEOUT);
    };
  }

  private void serveRunRequests() {
    while (!stopped) {
      runRequests.acquireUninterruptibly();
      runRequests.drainPermits();
      try {
        if (!stopped && holdResolver.resolveChunk()) {
          runRequests.release();
        }
      } catch (RuntimeException e) {
        // The periodic run repeats the work, and reports a failure that persists.
        LOG.log(Level.DEBUG, "Failed to resolve a chunk of holds", e);
      }
    }
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("resolve-holds", TaskSchedule.SHORT_PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    holdReleaser.applyControlRequests();
    cancelHoldsOfDeletedQueues();
    hasBacklog = holdResolver.resolveChunk();
    if (hasBacklog) {
      runRequests.release();
    }
  }

  /** Once per deletion. A hold that arrives later is cancelled by its first evaluation. */
  private void cancelHoldsOfDeletedQueues() {
    List<QueueDeletion> deletions = holdRepository.listQueueDeletions();
    processedDeletions.retainAll(Set.copyOf(deletions));
    for (QueueDeletion deletion : deletions) {
      String queue = deletion.queue();
      if (!processedDeletions.contains(deletion) && queueRegistry.findQueue(queue).isEmpty()) {
        holdReleaser.releaseAll(
            () ->
                queueRegistry.findQueue(queue).isEmpty()
                    ? holdRepository.findDependents(queue)
                    : List.of(),
            holdReleaser::createReleaseTransition);
        if (holdRepository.findDependents(queue).isEmpty()) {
          processedDeletions.add(deletion);
        }
      }
    }
  }

  @Override
  public boolean hasBacklog() {
    return hasBacklog;
  }

  @Override
  public Optional<Instant> findNextDueTime() {
    long checkAt = holdRepository.findNextCheckTime();
    return checkAt == HoldRow.NEVER
        ? Optional.empty()
        : Optional.of(HybridClock.toInstant(checkAt));
  }
}
