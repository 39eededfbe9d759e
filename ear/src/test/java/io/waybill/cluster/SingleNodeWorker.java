package io.waybill.cluster;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A worker that is deployed on only one node. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class SingleNodeWorker implements Worker {
  @Action(name = "answer", queue = "lone")
  public int answer() {
    return 42;
  }
}
