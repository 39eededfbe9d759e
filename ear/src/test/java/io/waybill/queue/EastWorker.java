package io.waybill.queue;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** One of two workers for the same action; its result identifies it. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class EastWorker implements Worker {
  @Action(name = "pack", queue = "parcels-*")
  public String pack() {
    return "east";
  }
}
