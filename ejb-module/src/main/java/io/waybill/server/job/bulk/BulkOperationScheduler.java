package io.waybill.server.job.bulk;

import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ClusterLock;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Advances the bulk operations that have work left, and serializes changes to them. */
@ApplicationScoped
public class BulkOperationScheduler implements PeriodicTask {
  private static final Duration PREVIEW_TTL = Duration.ofDays(1);

  // Limits the number of steps that a shutdown waits for.
  private static final int MAX_CONSECUTIVE_STEPS = 20;
  // Lets short jobs finish, so that the next step can dispatch more.
  private static final long STEP_PAUSE_NANOS = 20_000_000;

  @Inject BulkOperationRepository bulkOperationRepository;
  @Inject BulkOperationExecutor executor;
  @Inject Cluster cluster;
  @Inject BrokerClient brokerClient;
  @Inject TimeSource clock;

  /**
   * Prevents a step and an operator's change from overwriting each other's row. It is fair, so a
   * stop waits for one step at most. It is taken before the retry, control request and hold locks.
   */
  private ClusterLock lock;

  private volatile boolean mayHaveWork = true;
  private boolean hasActiveOperations;

  @PostConstruct
  void initialize() {
    lock = cluster.createLock("bulk");
  }

  OperationRow getOperation(UUID id, Caller caller) {
    return bulkOperationRepository
        .findOperation(id)
        .filter(operation -> operation.isVisibleTo(caller))
        .orElseThrow(() ->
            WaybillException.notFound(
                "There is no bulk operation %s; a preview expires after one day", id));
  }

  /** Updates an operation between two steps. */
  OperationRow updateOperation(UUID id, Consumer<OperationRow> update) {
    return lock.callLocked(() -> {
      mayHaveWork = true;
      OperationRow operation = getOperation(id, Caller.WAYBILL);
      update.accept(operation);
      bulkOperationRepository.updateOperation(operation);
      return operation;
    });
  }

  void deleteExpiredPreviews() {
    lock.runLocked(
        () -> bulkOperationRepository.deletePreviewsBefore(clock.instant().minus(PREVIEW_TTL)));
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("advance-bulk-operations", TaskSchedule.SHORT_PERIOD)
        .withIdleBackoff();
  }

  @Override
  public void runTask() {
    int stepCount = 0;
    while (mayHaveWork && lock.callLocked(this::advanceAll) && stepCount < MAX_CONSECUTIVE_STEPS) {
      stepCount++;
      LockSupport.parkNanos(STEP_PAUSE_NANOS);
    }
  }

  @Override
  public boolean hasBacklog() {
    return hasActiveOperations;
  }

  private boolean advanceAll() {
    List<OperationRow> active = bulkOperationRepository.findActive();
    hasActiveOperations = !active.isEmpty();
    // Another node may confirm an operation at any time.
    mayHaveWork = !active.isEmpty() || brokerClient.isShared();
    boolean hasMoreWork = false;
    for (OperationRow operation : active) {
      hasMoreWork |= executor.executeStep(operation);
    }
    return hasMoreWork;
  }
}
