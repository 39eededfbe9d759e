package io.waybill.queue;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Jobs that keep running until another job releases the latch that they name. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class LatchWorker implements Worker {
  private static final Map<String, CompletableFuture<String>> latches = new ConcurrentHashMap<>();

  @Action(name = "hold", queue = "gated-*")
  public String awaitLatch(String latchName) {
    return getLatch(latchName).orTimeout(20, TimeUnit.SECONDS).join();
  }

  @Action(name = "open", queue = "gates")
  public void releaseLatch(String latchName) {
    getLatch(latchName).complete("opened");
  }

  private static CompletableFuture<String> getLatch(String name) {
    return latches.computeIfAbsent(name, missing -> new CompletableFuture<>());
  }
}
