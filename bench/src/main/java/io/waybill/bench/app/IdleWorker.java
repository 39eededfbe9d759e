package io.waybill.bench.app;

import io.waybill.Action;
import io.waybill.Batch;
import io.waybill.Waybill;
import io.waybill.Worker;
import io.waybill.bench.load.PickupLatency;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.concurrent.atomic.LongAdder;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Does nothing but count, outside any transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class IdleWorker implements Worker {
  /** The jobs that all workers have run in the current round. */
  public static final LongAdder PROCESSED_COUNT = new LongAdder();

  /** Serves the queues and the subscriptions. */
  @Action(name = "work", queue = "idle-*")
  public void work(String body) {
    PROCESSED_COUNT.increment();
  }

  /** Reads each item of a batch. */
  @Action(name = "work", queue = "collecting-*")
  public void processBatch(Batch<String> batch) {
    batch.forEach(item -> PROCESSED_COUNT.increment());
  }

  /** Replies to a request with the request's body. */
  @Action(name = "answer", queue = "idle-*")
  public String echoBody(String body) {
    PROCESSED_COUNT.increment();
    return body;
  }

  /** Records its start time. */
  @Action(name = "start", queue = "idle-*")
  public void recordStart(String body) {
    PickupLatency.recordStart();
  }

  /** Simulates a job that waits for another system. */
  @Action(name = "work", queue = "sleeping-*")
  public void sleep(String body) throws InterruptedException {
    Thread.sleep(50);
    PROCESSED_COUNT.increment();
  }
}
