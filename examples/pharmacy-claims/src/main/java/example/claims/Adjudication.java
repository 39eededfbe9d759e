package example.claims;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Adjudicates claims. A response and its accounting entry are committed together, exactly once. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class Adjudication implements Worker {
  @Inject Waybill waybill;

  @Action(name = "adjudicate", queue = "claims")
  public Body adjudicate(Claim claim, Attempt attempt) throws InterruptedException {
    if (claim.id == null || claim.quantity < 1 || !Prices.isCovered(claim.drug)) {
      throw attempt.reject("A claim needs an id, a quantity and a covered drug");
    }
    var response = new Answer();
    response.claim = claim.id;
    response.cents = Math.multiplyExact(claim.quantity, Prices.getPriceCents(claim.drug));
    publishEntry(new Entry(claim.id, "paid", response.cents));
    return Body.xml(response);
  }

  /** Waybill sends a response here if it was produced after the pharmacy's deadline. */
  @Action(name = "late", queue = "reversals")
  public void reverse(Answer late) {
    publishEntry(new Entry(late.claim, "reversed", -late.cents));
  }

  private void publishEntry(Entry entry) {
    waybill.publish(Job.of("books", entry.kind(), entry).withCorrelationId(entry.claim()));
    waybill.send(Job.of("settlement", "settle", entry).withCorrelationId(entry.claim()));
  }
}
