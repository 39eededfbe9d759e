package io.waybill.queue;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The second worker for the action of {@link EastWorker}. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class WestWorker implements Worker {
  @Action(name = "pack", queue = "parcels-*")
  public String pack() {
    return "west";
  }
}
