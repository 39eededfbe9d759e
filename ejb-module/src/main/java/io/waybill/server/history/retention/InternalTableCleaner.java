package io.waybill.server.history.retention;

import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.InternalTableRepository;
import io.waybill.server.history.store.JobGroupRepository;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;

/** Deletes expired rows from Waybill's internal tables. */
@ApplicationScoped
public class InternalTableCleaner implements PeriodicTask {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final Duration ACTIVITY_RETENTION = Duration.ofDays(7);
  private static final Duration PIN_RETENTION = Duration.ofDays(7);
  private static final Duration EMPTY_GROUP_RETENTION = Duration.ofDays(30);

  private static final Duration OPERATION_RETENTION = Duration.ofDays(90);

  /** A deleted queue's jobs may reach the history late. */
  private static final Duration DELETED_QUEUE_RETENTION = Duration.ofDays(1);

  @Inject InternalTableRepository repository;
  @Inject JobGroupRepository jobGroupRepository;
  @Inject TimeSource clock;
  @Inject RetentionScanner retentionScanner;

  private boolean hasMore;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("delete-internal-rows", PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    Instant now = clock.instant();
    hasMore =
        repository.deleteActivityCounts(now.minus(ACTIVITY_RETENTION)) > 0
            || retentionScanner.deleteUnusedClaims(now)
            || jobGroupRepository.deleteUnusedGroups(now.minus(EMPTY_GROUP_RETENTION)) > 0
            || deleteOldAuditEntries(now) > 0;
    if (!hasMore) {
      repository.deleteObsoletePins(now.minus(PIN_RETENTION));
      repository.deleteFinishedOperations(now.minus(OPERATION_RETENTION));
      repository.deleteUnusedQueueRecords(now.minus(DELETED_QUEUE_RETENTION));
    }
  }

  @Override
  public boolean hasBacklog() {
    return hasMore;
  }

  private int deleteOldAuditEntries(Instant now) {
    return RetentionPeriods.readSystemProperties()
        .auditTrail()
        .map(period -> repository.deleteAuditEntries(now.minus(period)))
        .orElse(0);
  }
}
