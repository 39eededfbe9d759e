package io.waybill.bench.app.scheduling;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import io.waybill.bench.app.IdleWorker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The workers of the scheduler's and the workflows' rows, outside any transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class SchedulingWorker implements Worker {
  private static final int MEMBER_MILLIS = 10;

  @Inject private LatencySamples samples;
  @Inject private SlotGate gate;

  /** Records the time since the due time, which is the body. */
  @Action(name = "due", queue = "idle-*")
  public void recordLateness(String dueAt) {
    Instant now = Instant.now();
    samples.addSample(Duration.between(Instant.parse(dueAt), now).toNanos());
  }

  /** Occupies a slot until the gate releases it. The body is the tenant. */
  @Action(name = "occupy", queue = "idle-*")
  public void occupySlot(String tenant) throws InterruptedException {
    gate.occupySlot(tenant);
    IdleWorker.PROCESSED_COUNT.increment();
  }

  /** Runs three durable steps, each of which returns a number. */
  @Action(name = "work", queue = "workflow-*")
  public void runWorkflow(String body, Attempt attempt) {
    attempt.runStep("first", Integer.class, body::length);
    attempt.runStep("second", Integer.class, body::length);
    attempt.runStep("third", Integer.class, body::length);
    IdleWorker.PROCESSED_COUNT.increment();
  }

  /** Lasts long enough for its group's join to be sent first. */
  @Action(name = "member", queue = "idle-*")
  public void runMember(String body) throws InterruptedException {
    Thread.sleep(MEMBER_MILLIS);
    samples.recordMemberEnd();
  }

  /** Records the time since the end of the last member. */
  @Action(name = "join", queue = "idle-*")
  public void runJoin(String body) {
    samples.recordJoinStart();
  }
}
