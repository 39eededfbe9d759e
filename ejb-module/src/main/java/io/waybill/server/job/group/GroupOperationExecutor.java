package io.waybill.server.job.group;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobGroupRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.job.control.ControlRequestCoordinator;
import io.waybill.server.job.control.ManualRetryExecutor;
import io.waybill.server.job.group.GroupOperationRepository.GroupOperation;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ClusterLock;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cancels or retries a group's members, a page at a time. A page is applied before its cursor is
 * stored, and applying it again has no effect, so an operation survives a crash.
 */
@ApplicationScoped
public class GroupOperationExecutor implements PeriodicTask {
  private static final int MAX_PAGES_PER_RUN = 10;

  @Inject GroupOperationRepository operationRepository;
  @Inject JobGroupRepository jobGroupRepository;
  @Inject JobSearcher jobSearcher;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject ControlRequestCoordinator controlRequestCoordinator;
  @Inject ManualRetryExecutor manualRetryExecutor;
  @Inject QueueRegistry queueRegistry;
  @Inject Engine engine;
  @Inject Cluster cluster;

  /** Keeps a replaced operation from continuing. Lock order: this, then those of jobs. */
  private ClusterLock lock;

  @PostConstruct
  void initialize() {
    lock = cluster.createLock("group-operations");
  }

  /** Replaces the group's operation, and applies the first pages. */
  void startOperation(GroupOperation operation) {
    lock.runLocked(() -> {
      operationRepository.saveOperation(operation);
      advanceOperation(operation);
    });
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("run-group-operations", TaskSchedule.SHORT_PERIOD)
        .withIdleBackoff();
  }

  @Override
  public void runTask() {
    if (!operationRepository.listOperations().isEmpty()) {
      lock.runLocked(() -> operationRepository.listOperations().forEach(this::advanceOperation));
    }
  }

  private void advanceOperation(GroupOperation operation) {
    GroupOperation current = operation;
    for (int pageCount = 0; pageCount < MAX_PAGES_PER_RUN; pageCount++) {
      current =
          current.withCursor(
              operation.kind() == Kind.CANCEL ? cancelPage(current) : retryPage(current));
      if (current.cursor() == null) {
        break;
      }
    }
    // A cancellation repeats until the group has finished, since running members may add more.
    if (current.cursor() == null
        && (operation.kind() == Kind.RETRY || isFinished(operation.groupId()))) {
      operationRepository.deleteOperation(operation.groupId());
    } else if (!Objects.equals(current.cursor(), operation.cursor())) {
      operationRepository.saveOperation(current);
    }
  }

  private boolean isFinished(JobId groupId) {
    StoredJobGroup beforeFlush = jobGroupRepository.findGroup(groupId).orElse(null);
    if (beforeFlush != null && beforeFlush.countUnfinished() > 0) {
      return false;
    }
    ledgerBarrier.flushOrThrow();
    return jobGroupRepository
        .findGroup(groupId)
        .map(group -> group.isFinishedSince(beforeFlush))
        .orElse(true);
  }

  /** Returns the next page's cursor, as does {@link #retryPage}. */
  private @Nullable String cancelPage(GroupOperation operation) {
    Page<JobRow> page = findMembers(operation, state -> !state.isFinished());
    List<JobRow> rows = page.items().stream().filter(row -> !hasCancelRequest(row)).toList();
    if (!rows.isEmpty()) {
      controlRequestCoordinator.submitRequests(rows, null, operation.operator());
    }
    return page.next();
  }

  private boolean hasCancelRequest(JobRow row) {
    ControlRequest request =
        engine.findControlRequest(row.getQueue(), row.toMetadata(row.getRun()));
    return request != null && request.isCancellation();
  }

  private @Nullable String retryPage(GroupOperation operation) {
    Page<JobRow> page = findMembers(operation, DependencyPolicy::countsAsFailed);
    List<JobRow> rows =
        page.items().stream()
            .filter(row -> row.getChangedAt() < operation.requestedAt())
            .filter(row -> !row.getAttemptLog().details().dismissed())
            .filter(row -> queueRegistry.findQueue(row.getQueue()).isPresent())
            .toList();
    if (!rows.isEmpty()) {
      manualRetryExecutor.retryUnchanged(rows, operation.operator());
    }
    return page.next();
  }

  private Page<JobRow> findMembers(GroupOperation operation, Predicate<JobState> stateFilter) {
    return jobSearcher.findPage(
        JobGroupReader.createMemberQuery(operation.groupId())
            .in(Arrays.stream(JobState.values()).filter(stateFilter).collect(Collectors.toSet()))
            .page(operation.cursor(), Limits.PAGE_SIZE),
        Caller.WAYBILL);
  }
}
