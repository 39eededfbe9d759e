package io.waybill.batch;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A user's transactional worker for batches. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class BatchWorker implements Worker {
  @Action(name = "double", queue = "billing-*")
  public int doubleEach(Batch<Integer> batch) {
    for (Batch.Item<Integer> item : batch) {
      if (item.body() < 0) {
        item.fail("negative amount");
      } else {
        item.succeed(item.body() * 2);
      }
    }
    return batch.size();
  }

  /** Fails, after setting every item's outcome, unless the batch was moved to billing-fixed. */
  @Action(name = "fragile", queue = "billing-*")
  public String failUnlessMoved(Batch<String> batch, Attempt attempt) {
    var bodies = new StringBuilder();
    for (Batch.Item<String> item : batch) {
      bodies.append(item.body());
      if (!attempt.queue().equals("billing-fixed")) {
        item.fail("spoilt");
      }
    }
    if (!attempt.queue().equals("billing-fixed")) {
      throw attempt.giveUp("the ledger is closed");
    }
    return bodies.toString();
  }

  @Action(name = "first", queue = "billing-*")
  public String readFirstItem(Batch<String> batch) {
    var items = batch.iterator();
    return items.next().body() + " " + items.hasNext();
  }

  @Action(name = "single", queue = "billing-*")
  public String echoBody(String body) {
    return body;
  }
}
