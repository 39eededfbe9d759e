package io.waybill.bench.app;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.sql.SQLException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Inserts a row in the job's own XA transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class InsertingWorker implements Worker {
  @Inject private EffectTable effects;

  /** Stores the body. */
  @Action(name = "work", queue = "inserting-*")
  public void work(String body) throws SQLException {
    effects.insertRow(body);
  }
}
