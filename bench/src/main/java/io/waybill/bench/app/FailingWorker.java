package io.waybill.bench.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Fails every job of a queue until that queue is marked as fixed. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class FailingWorker implements Worker {
  static final Set<String> FIXED_QUEUES = ConcurrentHashMap.newKeySet();

  /** Throws a checked exception, which the container does not log. */
  @Action(name = "work", queue = "broken-*")
  public void work(String body, Attempt attempt) throws IOException {
    if (!FIXED_QUEUES.contains(attempt.queue())) {
      throw new IOException("Injected failure");
    }
    IdleWorker.PROCESSED_COUNT.increment();
  }
}
