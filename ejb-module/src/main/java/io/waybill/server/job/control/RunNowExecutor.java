package io.waybill.server.job.control;

import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.step.StepRules;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.job.hold.HoldDelayRemover;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Makes scheduled and retrying jobs due, in the broker or in their hold. */
@ApplicationScoped
public class RunNowExecutor {
  @Inject HoldDelayRemover holdDelayRemover;
  @Inject BrokerClient brokerClient;
  @Inject WorkflowRepository workflowRepository;
  @Inject TimeSource clock;

  /** Throws a conflict if the job does not wait for a due time. */
  void runJobNow(JobRow row, String operator) {
    if (!holdDelayRemover.removeDelay(row.getJobId(), operator)) {
      endSleep(row);
      brokerClient.executeCommand(
          new BrokerCommand.RunNow(row.getQueue(), row.getJobId(), operator));
    }
  }

  /** Otherwise the worker would sleep again until the step's recorded wake time. */
  private void endSleep(JobRow row) {
    StepRules.endSleep(workflowRepository.listSteps(row.getJobId(), false), clock.instant())
        .filter(step -> step.run() == row.getRun())
        .map(step -> new BrokerTransaction().addEvent(StepChanged.of(row.getJobId(), step)))
        .ifPresent(brokerClient::commit);
  }

  /** Skips the jobs that have become due or finished since {@code rows} were read. */
  public void runJobsNow(List<JobRow> rows, String operator) {
    for (JobRow row : rows) {
      try {
        runJobNow(row, operator);
      } catch (WaybillException e) {
        if (e.reason() != WaybillException.Reason.CONFLICT) {
          throw e;
        }
      }
    }
  }
}
