package io.waybill.campaign.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.IOException;
import java.sql.SQLException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Inserts a row and sends a receipt, in the job's own XA transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class XaInsertWorker implements Worker {
  @Inject private EffectTable effectTable;
  @Inject private Waybill waybill;

  /** One job in fifty throws on its first attempt, which must roll both back. */
  @Action(name = "work", queue = "booking")
  public void insertAndSend(String body, Attempt attempt) throws SQLException, IOException {
    int number = Payloads.parseNumber(body);
    effectTable.insertEffect(attempt.queue(), number);
    waybill.send(NumberedJobs.createJob("quick-receipts", number));
    if (attempt.number() == 1 && number % 50 == 49) {
      throw new IOException("Injected failure");
    }
  }
}
