package io.waybill.campaign.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.io.IOException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Processes jobs without a transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class PlainWorker implements Worker {
  @Inject private WorkLog workLog;

  /** One job in a thousand fails on its first attempt, so that faults also hit retries. */
  @Action(name = "work", queue = "quick*")
  public void runQuickJob(String body, Attempt attempt) throws InterruptedException, IOException {
    injectFailure(attempt, Payloads.parseNumber(body) % 1000 == 999);
    workLog.runAndLog(body, attempt, 0);
  }

  /** Slow enough that most kills interrupt some of these jobs. */
  @Action(name = "work", queue = "slow*")
  public void runSlowJob(String body, Attempt attempt) throws InterruptedException, IOException {
    injectFailure(attempt, false);
    workLog.runAndLog(body, attempt, 100);
  }

  /** Fails the first attempt of a job that is selected, or whose sender has asked for it. */
  private static void injectFailure(Attempt attempt, boolean isSelected) throws IOException {
    if (attempt.number() == 1
        && (isSelected || Boolean.TRUE.equals(attempt.properties().get(NumberedJobs.FAIL_ONCE)))) {
      throw new IOException("Injected failure");
    }
  }
}
