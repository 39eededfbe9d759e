package io.waybill.server.job.control;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.JobReferences;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.step.StepRestartPlanner;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ClusterLock;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.JobMetadata;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Retries finished jobs from their history records. */
@ApplicationScoped
public class ManualRetryExecutor {
  private static final long MAX_COMMIT_BYTES = 4 << 20;

  private static final String RETRY_LOG_PREFIX = "Retried by ";

  @Inject StepRestartPlanner stepRestartPlanner;
  @Inject FlushingJobReader flushingJobReader;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;
  @Inject BodyStore bodyStore;
  @Inject QueueRegistry queueRegistry;
  @Inject BrokerClient brokerClient;
  @Inject JobReferences jobReferences;
  @Inject Cluster cluster;
  @Inject TimeSource clock;

  /**
   * Prevents two retries of one run, so it must span the broker commit. Lock order: the bulk
   * operation lock, then this.
   */
  private ClusterLock lock;

  @PostConstruct
  void initialize() {
    lock = cluster.createLock("reruns");
  }

  /** Runs under a lock and after a ledger flush, so that duplicate requests cause one retry. */
  void retryJob(JobId id, String operator, @Nullable String fromStep) {
    lock.runLocked(() -> {
      ledgerBarrier.flushOrThrow(new FlushScope.OfJob(id));
      JobRow row = flushingJobReader.getJob(id);
      if (!row.getJobState().isFinished()) {
        throw WaybillException.conflict(
            "Job %s is %s; only a finished job can be retried", id, row.getJobState());
      }
      if (row.isBodyDeleted()) {
        throw WaybillException.conflict(
            "Job %s cannot be retried: its body was removed after its queue's keepBodies", id);
      }
      BrokerTransaction discard =
          fromStep == null
              ? new BrokerTransaction()
              : stepRestartPlanner.createDiscard(row, fromStep);
      String logLine =
          fromStep == null
              ? RETRY_LOG_PREFIX + operator
              : "Restarted from step \"%s\" by %s".formatted(fromStep.strip(), operator);
      if (retryUnchanged(List.of(row), logLine, discard) == 0) {
        throw WaybillException.conflict("Job %s has just been removed from the history", id);
      }
    });
  }

  /**
   * Retries the finished jobs that have not been retried since {@code rows} were read, and returns
   * their count.
   */
  public int retryUnchanged(List<JobRow> rows, String operator) {
    return retryUnchanged(rows, RETRY_LOG_PREFIX + operator, new BrokerTransaction());
  }

  /** {@code firstOperations} commit together with the first job's retry. */
  private int retryUnchanged(List<JobRow> rows, String logLine, BrokerTransaction firstOperations) {
    return lock.callLocked(() -> {
      // After the ledger flush, retention has either deleted a job or will see its pin.
      jobReferences.pinJobs(rows);
      ledgerBarrier.flushOrThrow(
          FlushScope.ofQueues(rows.stream().map(JobRow::getQueue).distinct().toList()));
      Map<JobId, Integer> currentRuns =
          jobRepository.find(rows.stream().map(JobRow::getJobId).toList()).stream()
              .filter(row -> !row.isBodyDeleted())
              .collect(Collectors.toMap(JobRow::getJobId, JobRow::getRun));
      List<JobRow> unchanged =
          rows.stream()
              .filter(row -> currentRuns.getOrDefault(row.getJobId(), -1) == row.getRun())
              .toList();
      requeueJobs(unchanged, logLine, firstOperations);
      return unchanged.size();
    });
  }

  private void requeueJobs(List<JobRow> rows, String logLine, BrokerTransaction firstOperations) {
    BrokerTransaction transaction = firstOperations;
    Details details = Details.NONE.withLogLine(logLine);
    Iterator<JobRow> remainingRows = rows.iterator();
    while (remainingRows.hasNext()) {
      List<Body> bodies = new ArrayList<>();
      try {
        long byteCount = 0;
        while (remainingRows.hasNext() && byteCount < MAX_COMMIT_BYTES) {
          JobRow row = remainingRows.next();
          QueueDefinition definition = queueRegistry.getQueue(row.getQueue());
          Body body = bodyStore.readBody(row);
          bodies.add(body);
          byteCount += body.size();
          JobMetadata job = row.toMetadata(row.getRun() + 1);
          transaction.addAll(
              new JobTransitions(
                      definition.name(), definition.settings(), job, body, null, details, clock)
                  .requeueJob(1, 0));
        }
        brokerClient.commit(transaction);
        transaction = new BrokerTransaction();
      } finally {
        bodies.forEach(Body::close);
      }
    }
  }
}
