package io.waybill.admin;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import java.time.Duration;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The workflows whose pages {@link WorkflowPagesIT} opens. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class ShippingWorker implements Worker {
  /** The body is the name of the first step. The signal's body {@code lost} fails the job. */
  @Action(name = "ship", queue = "shipping-pages")
  public String shipOrder(String stepName, Attempt attempt) {
    attempt.onFailure(Job.of("shipping-pages", "echo", "release").withLabel("Release the stock"));
    attempt.runStep(stepName, String.class, () -> "<i>bin 7</i> " + "x".repeat(1000));
    String parcel = attempt.awaitSignal("shipped", String.class, Duration.ofHours(1)).orElseThrow();
    attempt.runStep(
        "check parcel",
        () -> {
          if (parcel.equals("lost")) {
            throw attempt.giveUp("<u>The parcel is lost</u>");
          }
        });
    return attempt.awaitJob("invoice", Job.of("shipping-pages", "echo", parcel), String.class);
  }

  @Action(name = "loop", queue = "shipping-pages")
  public void runSteps(Integer stepCount, Attempt attempt) {
    for (int index = 1; index <= stepCount; index++) {
      attempt.runStep("item " + index, () -> {});
    }
  }
}
