package io.waybill.bulk;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Fails jobs until another job marks their queue as fixed. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class FailUntilFixedWorker implements Worker {
  private static final Set<String> fixedQueues = ConcurrentHashMap.newKeySet();

  @Action(name = "work", queue = "bulk-*")
  public void work(String order, Attempt attempt) {
    if (order.equals("malformed")) {
      throw attempt.giveUp("Malformed");
    } else if (!fixedQueues.contains(attempt.queue())) {
      throw attempt.giveUp("Out of order: " + order);
    }
  }

  @Action(name = "repair", queue = "repair")
  public void fixQueue(String queue) {
    fixedQueues.add(queue);
  }
}
