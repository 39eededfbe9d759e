package io.waybill.campaign.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.JobId;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional workflow and the jobs that it sends. Every step and every job inserts a row. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class WorkflowWorker implements Worker {
  /** The workflows whose numbers are multiples of this fail after their last step. */
  public static final int FAILURE_PERIOD = 5;

  /** The names of the steps that insert a row. */
  public static final String STEPS = "reserve,request,charge";

  private static final String WORKFLOW_ID = "workflowId";

  @Inject private EffectTable effectTable;
  @Inject private WorkLog workLog;
  @Inject private Waybill waybill;

  /** One workflow in seven throws in a step on its first attempt, which must roll its row back. */
  @Action(name = "work", queue = "workflow")
  public void runWorkflow(String body, Attempt attempt) throws Exception {
    int number = Payloads.parseNumber(body);
    attempt.runStep("reserve", () -> effectTable.insertEffect("workflow:reserve", number));
    attempt.onFailure(NumberedJobs.createJob("workflow-compensations", number));
    attempt.runStep(
        "request",
        () -> {
          effectTable.insertEffect("workflow:request", number);
          waybill.send(
              NumberedJobs.createJob("workflow-signals", number)
                  .withProperty(WORKFLOW_ID, attempt.jobId().toString()));
        });
    attempt.sleep("pause", Duration.ofMillis(200));
    requireBody(body, attempt.awaitSignal("done", String.class, Duration.ofDays(1)).orElseThrow());
    requireBody(
        body,
        attempt.awaitJob(
            "child", NumberedJobs.createJob("workflow-children", number), String.class));
    attempt.runStep(
        "charge",
        () -> {
          effectTable.insertEffect("workflow:charge", number);
          if (attempt.number() == 1 && number % 7 == 0) {
            throw new IOException("Injected failure");
          }
        });
    effectTable.insertEffect(attempt.queue(), number);
    if (number % FAILURE_PERIOD == 0) {
      throw attempt.giveUp("Injected final failure");
    }
  }

  private static void requireBody(String expected, String actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException("Expected the body " + expected + ", but got " + actual);
    }
  }

  /** Serves the children, the failure handlers, the joins and the senders of signals. */
  @Action(name = "work", queue = "workflow-*")
  public String insertRow(String body, Attempt attempt) throws SQLException {
    int number = Payloads.parseNumber(body);
    if (attempt.queue().equals(NumberedJobs.JOIN_QUEUE)) {
      workLog.logJoinStart(attempt, number);
    }
    effectTable.insertEffect(attempt.queue(), number);
    if (attempt.properties().get(WORKFLOW_ID) instanceof String workflowId) {
      waybill.signal(JobId.parse(workflowId), "done", body);
    }
    return body;
  }
}
