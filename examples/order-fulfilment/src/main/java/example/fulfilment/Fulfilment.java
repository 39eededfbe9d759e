package example.fulfilment;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.io.IOException;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Fulfils an order in durable steps, and undoes them if it fails. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class Fulfilment implements Worker {
  /** The warehouse's signal. It has no tracking number if the order cannot be shipped. */
  public record Shipment(String trackingNumber) {}

  /** The body of the job that writes an invoice. */
  public record InvoiceRequest(long orderId, String trackingNumber) {}

  @PersistenceContext EntityManager entityManager;
  @Inject Inventory inventory;
  @Inject CardGateway gateway;

  /** Returns the invoice's id. Each handler is registered before the step that it undoes. */
  @Action(name = "fulfil", queue = "fulfilment")
  public long fulfilOrder(Long orderId, Attempt attempt) throws Exception {
    attempt.onFailure(Job.of("fulfilment", "release", orderId));
    attempt.runStep(
        "reserve",
        () -> {
          if (!inventory.reserveStock(orderId)) {
            throw attempt.giveUp("Out of stock");
          }
        });

    // Retries reuse the key. A restart from "reserve" generates another, and so charges again.
    String chargeKey =
        attempt.runStep("generate charge key", String.class, () -> UUID.randomUUID().toString());
    attempt.onFailure(Job.of("fulfilment", "refund", chargeKey));
    attempt.runStep(
        "charge",
        () -> {
          PurchaseOrder order = entityManager.find(PurchaseOrder.class, orderId);
          if (!order.reserved) {
            throw attempt.giveUp("The stock was released; restart from the step \"reserve\"");
          } else if (!gateway.chargeCard(chargeKey, order.cardToken, order.totalCents)) {
            throw attempt.giveUp("The card was declined");
          }
        });

    String trackingNumber =
        attempt
            .awaitSignal("shipped", Shipment.class, Duration.ofDays(3))
            .map(Shipment::trackingNumber)
            .orElseThrow(() -> attempt.giveUp("The warehouse did not ship the order"));
    return attempt.awaitJob(
        "invoice",
        Job.of("invoicing", "write-invoice", new InvoiceRequest(orderId, trackingNumber)),
        Long.class);
  }

  @Action(name = "release", queue = "fulfilment")
  public void releaseStock(Long orderId) {
    inventory.releaseStock(orderId);
  }

  @Action(name = "refund", queue = "fulfilment")
  public void refundCharge(String chargeKey) throws IOException, InterruptedException {
    gateway.refundCharge(chargeKey);
  }

  @Action(name = "write-invoice", queue = "invoicing")
  public long writeInvoice(InvoiceRequest request) {
    PurchaseOrder order = entityManager.find(PurchaseOrder.class, request.orderId());
    var invoice = new Invoice();
    invoice.orderId = order.id;
    invoice.customerId = order.customerId;
    invoice.totalCents = order.totalCents;
    invoice.billingMonth = YearMonth.now(ZoneOffset.UTC).toString();
    invoice.trackingNumber = request.trackingNumber();
    entityManager.persist(invoice);
    return invoice.id;
  }
}
