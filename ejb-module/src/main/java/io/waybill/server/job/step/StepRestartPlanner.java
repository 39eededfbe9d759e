package io.waybill.server.job.step;

import io.waybill.StepRecord;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.text.Names;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.wire.event.LedgerEvent.StepsDiscarded;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Chooses what a restart from a step deletes. */
@ApplicationScoped
public class StepRestartPlanner {
  @Inject WorkflowRepository workflowRepository;

  /**
   * Deletes the step, those that started after it, and the signals that they have received. Such a
   * signal answered the deleted steps, as an approval does a request, and may be why the job
   * failed.
   */
  public BrokerTransaction createDiscard(JobRow row, String stepName) {
    List<StepRecord> steps = workflowRepository.listSteps(row.getJobId(), false);
    List<StepRecord> discarded =
        steps.stream()
            .dropWhile(step -> !Names.toKey(step.name()).equals(Names.toKey(stepName)))
            .toList();
    if (discarded.isEmpty()) {
      throw WaybillException.invalid(
              "job %s has no step \"%s\"; its steps are %s",
              row.getJobId(), stepName, steps.stream().map(StepRecord::name).toList())
          .inField("step");
    }
    List<String> signalNames =
        discarded.stream()
            .filter(step -> step.kind() == StepRecord.Kind.SIGNAL)
            .filter(step -> step.state() != StepRecord.State.TIMED_OUT)
            .map(StepRecord::name)
            .toList();
    HybridClock.advanceTo(row.getChangedAt());
    return new BrokerTransaction()
        .addEvent(
            new StepsDiscarded(
                HybridClock.nextTimestamp(),
                row.getJobId(),
                row.getRun() + 1,
                discarded.stream().map(StepRecord::name).toList(),
                signalNames));
  }
}
