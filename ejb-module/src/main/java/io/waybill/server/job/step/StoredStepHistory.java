package io.waybill.server.job.step;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.engine.step.HandlerSteps;
import io.waybill.engine.step.StepHistory;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.job.reply.OutcomeAwaiter;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.JobMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives running jobs their steps, signals and awaited jobs from the history. */
@ApplicationScoped
public class StoredStepHistory implements StepHistory {
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(5);

  @Inject LedgerBarrier ledgerBarrier;
  @Inject BrokerClient brokerClient;
  @Inject WorkflowRepository workflowRepository;
  @Inject JobRepository jobRepository;
  @Inject OutcomeAwaiter outcomeAwaiter;
  @Inject JobSender jobSender;
  @Inject HandlerActionRegistry handlerActions;

  @Override
  public List<StepRecord> loadSteps(JobId id) {
    flushFrom(Addresses.SIGNALS, new FlushScope.OfJob(id));
    return workflowRepository.listSteps(id, true);
  }

  /** Adds to a job the failure handlers that its message lacks after a crash. */
  public interface HandlerRestorer {
    JobMetadata restoreHandlers(String queue, JobMetadata job);
  }

  /** The restorer flushes once for each queue, so its jobs must have stopped by now. */
  public HandlerRestorer createHandlerRestorer() {
    Set<String> flushedQueues = new HashSet<>();
    return (queue, job) -> {
      if (!hasHandlers(queue, job.action())) {
        return job;
      } else if (flushedQueues.add(queue)) {
        // The caller may be the consumer of an earlier internal queue.
        flushFrom(Addresses.LEDGER, FlushScope.ofQueues(List.of(queue, FlushScope.NO_QUEUE)));
      }
      return HandlerSteps.addHandlers(job, workflowRepository.listSteps(job.id(), true));
    };
  }

  private void flushFrom(String firstQueue, FlushScope scope) {
    if (!ledgerBarrier.tryFlush(
        scope,
        FLUSH_TIMEOUT,
        token -> brokerClient.commit(ConsumerLoop.createFlushMarker(firstQueue, token)))) {
      throw WaybillException.unavailable(
          "The ledger flush did not complete within %d ms".formatted(FLUSH_TIMEOUT.toMillis()),
          null);
    }
  }

  @Override
  public @Nullable SignalRecord findSignal(JobId id, String name) {
    return workflowRepository.findSignal(id, name).orElse(null);
  }

  @Override
  public Outcome findOutcome(JobId id) {
    flushFrom(Addresses.RETURNS, new FlushScope.OfJob(id));
    JobRow row = jobRepository.find(id).orElse(null);
    if (row == null) {
      return new Outcome.Failed(id, "It is no longer in the history");
    }
    try {
      return outcomeAwaiter.toOutcome(row);
    } catch (WaybillException e) {
      if (e.reason() != WaybillException.Reason.NOT_FOUND) {
        throw e;
      }
      return new Outcome.Failed(id, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public JobId sendJob(Job job, String application) {
    return jobSender.sendAll(List.of(job), Caller.ofApplication(application)).getFirst();
  }

  @Override
  public String resolveQueue(Job job) {
    return Addresses.getJobDestinationName(jobSender.resolveAddress(job));
  }

  @Override
  public boolean hasHandlers(String queue, String action) {
    return handlerActions.containsAction(queue, action);
  }

  @Override
  public void markHasHandlers(String queue, String action) {
    handlerActions.addAction(queue, action);
  }
}
