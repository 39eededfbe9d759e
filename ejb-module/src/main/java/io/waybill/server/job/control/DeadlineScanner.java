package io.waybill.server.job.control;

import io.waybill.Body;
import io.waybill.JobState;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Records in the history that scheduled jobs have become due, which the broker does not report. */
@ApplicationScoped
public class DeadlineScanner implements PeriodicTask {
  /** Allows time for a job that starts at once to be reported, which saves a write. */
  private static final Duration GRACE_PERIOD = Duration.ofSeconds(1);

  @Inject JobRepository jobRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject BrokerClient brokerClient;
  @Inject TimeSource clock;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("scan-deadlines", TaskSchedule.SHORT_PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    Instant cutoff = clock.instant().minus(GRACE_PERIOD);
    if (jobRepository.findDue(cutoff).isEmpty() || !ledgerBarrier.tryFlush(Duration.ofSeconds(5))) {
      return;
    }
    var transaction = new BrokerTransaction();
    for (JobRow row : jobRepository.findDue(cutoff)) {
      transaction.addEvent(createWaitingEvent(row));
    }
    brokerClient.commit(transaction);
  }

  @Override
  public Optional<Instant> findNextDueTime() {
    return jobRepository.findNextDueTime().map(dueAt -> dueAt.plus(GRACE_PERIOD));
  }

  /** Timestamped just after the row, so that it cannot overwrite a later change. */
  static Changed createWaitingEvent(JobRow row) {
    return new Changed(
        row.getChangedAt() + 1,
        row.getJobId(),
        row.getQueue(),
        row.getRun(),
        JobState.WAITING,
        null,
        Details.NONE.withDueAt(row.getAttemptLog().details().dueAt()),
        Body.NONE);
  }
}
