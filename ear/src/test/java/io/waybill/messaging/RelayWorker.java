package io.waybill.messaging;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Sends the jobs of {@code relayed-NAME} on to the pull queue {@code output-relayed-NAME}. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class RelayWorker implements Worker {
  static final String OUTPUT_PREFIX = "output-";

  @Inject Waybill waybill;

  /** Runs until the test completes the relayed job. */
  @Action(queue = "relayed-*")
  public void relayAndWait(String body, Attempt attempt) {
    waybill.request(Job.of(OUTPUT_PREFIX + attempt.queue(), "", body), Duration.ofMinutes(1));
  }

  /** Sends two children with copied properties, and two with the explicit unique key "k". */
  @Action(name = "split", queue = "relayed-*")
  public void sendChildren(Attempt attempt) {
    String queue = OUTPUT_PREFIX + attempt.queue();
    Job child = Job.of(queue, "copied", "child");
    for (var property : attempt.properties().entrySet()) {
      child = child.withProperty(property.getKey(), property.getValue());
    }
    for (int i = 0; i < 2; i++) {
      waybill.send(child);
      waybill.send(Job.of(queue, "explicit", "child").withUniqueKey("k"));
    }
  }
}
