package io.waybill.server.history.retention;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.PostWriteTask;
import io.waybill.server.history.retention.RetentionScanner.Part;
import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.ChangeTracker;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Applies the queues' retention settings, one partition at a time. It runs on the ledger thread,
 * and therefore on one node of a cluster, at a rate that grows with the write rate.
 */
@ApplicationScoped
public class RetentionTask implements PostWriteTask {
  private static final int MIN_ROWS_PER_STEP = 1000;
  private static final int MAX_ROWS_PER_STEP = 20_000;
  private static final Duration PLANNING_INTERVAL = Duration.ofSeconds(1);
  private static final Duration IDLE_PLANNING_INTERVAL = Duration.ofMinutes(1);
  private static final Duration MAX_SCAN_INTERVAL = Duration.ofHours(1);

  private record Task(long partitionId, Part part, RetentionPolicy policy) {}

  /** One scan of a partition, which has advanced to {@code after}. */
  private record Scan(Task task, Partition partition, RetentionScanner.Rule rule, long after) {}

  @Inject RetentionScanner retentionScanner;
  @Inject QueueRegistry queueRegistry;
  @Inject DeletedQueueRetention deletedQueues;
  @Inject TimeSource clock;
  @Inject ChangeTracker changeTracker;

  // The monitor serializes steps, and is acquired before the history lock.
  @GuardedBy("this")
  private final Deque<Scan> scans = new ArrayDeque<>();

  @GuardedBy("this")
  private Map<Task, Instant> notBefore = new HashMap<>();

  @GuardedBy("this")
  private Map<String, QueueSettings> deletedQueueSettings = Map.of();

  @GuardedBy("this")
  private Instant nextPlanAt = Instant.MIN;

  @GuardedBy("this")
  private Instant lastIdlePlanAt = Instant.MIN;

  @Override
  public synchronized boolean runStep(int writtenRowCount) {
    Instant now = clock.instant();
    boolean idle = changeTracker.isIdle();
    if (now.isAfter(nextPlanAt) && (!idle || isIdlePlanDue(now))) {
      planScans(now);
      lastIdlePlanAt = idle ? now : Instant.MIN;
      // Reading many partitions is slow, so planning is limited to a small share of the writer's
      // time.
      nextPlanAt =
          now.plus(PLANNING_INTERVAL).plus(Duration.between(now, clock.instant()).multipliedBy(20));
    }
    // A job is scanned twice if its body is deleted before its row.
    int rowBudget = Math.min(MAX_ROWS_PER_STEP, MIN_ROWS_PER_STEP + 3 * writtenRowCount);
    while (rowBudget > 0 && !scans.isEmpty()) {
      rowBudget -= Math.max(MIN_ROWS_PER_STEP / 10, advanceScan(scans.remove(), rowBudget, now));
    }
    return !scans.isEmpty();
  }

  /** While no data changes, a plan is needed only for a scan or a dismissal that becomes due. */
  @GuardedBy("this")
  private boolean isIdlePlanDue(Instant now) {
    Duration interval =
        deletedQueueSettings.values().stream()
            .map(settings -> settings.duration(Setting.KEEP_DISMISSED).dividedBy(20))
            .filter(period -> period.compareTo(IDLE_PLANNING_INTERVAL) < 0)
            .min(Comparator.naturalOrder())
            .orElse(IDLE_PLANNING_INTERVAL);
    return now.isAfter(lastIdlePlanAt.plus(interval))
        || notBefore.entrySet().stream()
            .filter(entry -> !entry.getKey().policy.getShortestPeriod().equals(Setting.FOREVER))
            .anyMatch(entry -> !entry.getValue().isAfter(now));
  }

  @GuardedBy("this")
  private int advanceScan(Scan scan, int rowBudget, Instant now) {
    // Set before the scan ends, so that a failed scan restarts after this delay.
    Duration scanInterval = scan.task.policy.getShortestPeriod().dividedBy(20);
    notBefore.put(
        scan.task,
        now.plus(scanInterval.compareTo(MAX_SCAN_INTERVAL) < 0 ? scanInterval : MAX_SCAN_INTERVAL));
    if (!scan.task.policy.equals(getPolicy(scan.partition, scan.task.part))) {
      return 0;
    }
    try {
      RetentionScanner.ScanResult scanResult =
          retentionScanner.pruneChunk(
              scan.partition, scan.task.part, scan.rule, scan.after, rowBudget);
      if (scanResult.rowCount() >= rowBudget) {
        scans.add(new Scan(scan.task, scan.partition, scan.rule, scanResult.lastSubmittedAt()));
      }
      return scanResult.rowCount();
    } catch (WaybillException outage) {
      throw outage;
    } catch (RuntimeException e) {
      // A row that cannot be deleted must not block writes to the history.
      System.getLogger(RetentionTask.class.getName())
          .log(
              Level.WARNING,
              "Retention scan of %s jobs on queue %s failed; retrying in %d min"
                  .formatted(
                      scan.partition.state(),
                      scan.partition.queue(),
                      MAX_SCAN_INTERVAL.toMinutes()),
              e);
      notBefore.put(scan.task, now.plus(MAX_SCAN_INTERVAL));
      return rowBudget;
    }
  }

  @GuardedBy("this")
  private void planScans(Instant now) {
    Map<Task, Instant> nextStartTimes = new HashMap<>();
    var activeTasks = scans.stream().map(Scan::task).collect(Collectors.toSet());
    List<Partition> partitions = retentionScanner.listPartitions();
    deletedQueueSettings =
        deletedQueues.loadSettings(
            partitions.stream()
                .map(Partition::queue)
                .filter(queue -> queueRegistry.findQueue(queue).isEmpty())
                .collect(Collectors.toSet()),
            now);
    for (Partition partition : partitions) {
      for (Part part : Part.values()) {
        var task = new Task(partition.id(), part, getPolicy(partition, part));
        Instant dueAt = notBefore.getOrDefault(task, now);
        nextStartTimes.put(task, dueAt);
        if (!task.policy.getShortestPeriod().equals(Setting.FOREVER)
            && !dueAt.isAfter(now)
            && !activeTasks.contains(task)) {
          scans.add(
              new Scan(task, partition, task.policy.createRule(now), RetentionScanner.SCAN_START));
        }
      }
    }
    notBefore = nextStartTimes;
  }

  @GuardedBy("this")
  private RetentionPolicy getPolicy(Partition partition, Part part) {
    if (partition.submitter().isEmpty()) {
      return part == Part.ROW && partition.state().isFinished()
          ? RetentionPolicy.FOR_ORPHAN_ROWS
          : RetentionPolicy.KEEP_FOREVER;
    }
    QueueSettings lastSettings = deletedQueueSettings.get(partition.queue());
    return queueRegistry
        .findQueue(partition.queue())
        .map(QueueDefinition::settings)
        .or(() -> Optional.ofNullable(lastSettings))
        .map(settings ->
            part == Part.ROW
                ? RetentionPolicy.forRows(settings, partition.state())
                : RetentionPolicy.forBodies(settings, partition.state()))
        .orElse(RetentionPolicy.KEEP_FOREVER);
  }
}
