package io.waybill.campaign.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Only every other deployment contains this class, so its jobs often have no worker. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OptionalWorker implements Worker {
  @Inject private WorkLog workLog;

  /** Shares its queue with jobs that always have a worker. */
  @Action(name = "optional", queue = "quick-no-worker*")
  public void runJob(String body, Attempt attempt) throws InterruptedException {
    workLog.runAndLog(body, attempt, 0);
  }
}
