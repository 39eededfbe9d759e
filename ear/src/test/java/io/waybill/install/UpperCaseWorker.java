package io.waybill.install;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import java.util.Locale;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional worker. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class UpperCaseWorker implements Worker {
  @Action(name = "shout", queue = "shouting")
  public String toUpperCase(String text) {
    return text.toUpperCase(Locale.ROOT);
  }
}
