package io.waybill.campaign.app;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.time.Duration;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The actions of the held backlogs, and of the runnable jobs beside them. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class BacklogWorker implements Worker {
  /** Returns the nanoseconds since the body's {@link System#nanoTime}, which is of this JVM. */
  @Action(name = "probe", queue = "backlog-*")
  public String measureStart(String sendNanos) {
    return Long.toString(System.nanoTime() - Long.parseLong(sendNanos));
  }

  /** Throws without a stack trace, which the history would store a million times. */
  @Action(name = "fail", queue = "backlog-*")
  public void failAttempt(String body) throws IOException {
    var failure = new IOException("Injected failure");
    failure.setStackTrace(new StackTraceElement[0]);
    throw failure;
  }

  /** A workflow that sleeps for longer than any trial. */
  @Action(name = "sleep", queue = "backlog-*")
  public void runWorkflow(String body, Attempt attempt) {
    attempt.sleep("pause", Duration.ofDays(1));
  }
}
