package io.waybill.demo;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Body;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.StringJoiner;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The slower jobs: invoices in batches, reports with progress, and images. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class BackOffice implements Worker {
  private static final int STORE_COUNT = 20;

  @Action(name = "book-invoice", queue = "invoices")
  public void bookInvoices(Batch<String> invoices) throws InterruptedException {
    for (Batch.Item<String> invoice : invoices) {
      Simulation.simulateWork(10);
      if (Simulation.isOneIn(60)) {
        invoice.fail("The customer's account is closed");
      } else {
        invoice.succeed("Booked");
      }
    }
  }

  @Action(name = "count-stock", queue = "reports")
  public Body countStock(Attempt attempt) throws InterruptedException {
    var csv = new StringJoiner("\n").add("store,articles");
    for (int store = 1; store <= STORE_COUNT && !attempt.isCancelled(); store++) {
      attempt.progress(100 * store / STORE_COUNT, "Counting store " + store + " of " + STORE_COUNT);
      Simulation.simulateWork(1000);
      csv.add(store + "," + Simulation.randomInt(800, 5000));
      if (store % 5 == 0) {
        attempt.log("Counted " + store + " stores");
      }
    }
    return Body.text(csv.toString(), "text/csv");
  }

  @Action(name = "make-thumbnail", queue = "images")
  public Body createThumbnail(Body image) throws InterruptedException {
    Simulation.simulateWork(200);
    return Images.scaleDown(image);
  }
}
