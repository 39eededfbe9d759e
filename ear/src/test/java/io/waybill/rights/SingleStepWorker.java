package io.waybill.rights;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Gives the rights table a job with a step. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class SingleStepWorker implements Worker {
  @Action(name = "step", queue = "table-*")
  public void runStep(String result, Attempt attempt) {
    attempt.runStep("first", String.class, () -> result);
  }
}
