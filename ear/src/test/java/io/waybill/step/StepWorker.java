package io.waybill.step;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Workflows whose steps write log lines, so that a test can count their executions. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class StepWorker implements Worker {
  private static final Duration LONG_TIMEOUT = Duration.ofHours(1);

  @Inject Waybill waybill;

  @Action(name = "fulfil", queue = "steps-*")
  public String fulfilOrder(String order, Attempt attempt) {
    String reservation =
        attempt.runStep("reserve", String.class, () -> logStep(attempt, "reserve"));
    attempt.onFailure(Job.of(attempt.queue(), "echo", "release " + reservation));
    attempt.sleep("settle", Duration.ofMillis(200));
    String parcel = attempt.awaitSignal("shipped", String.class, LONG_TIMEOUT).orElseThrow();
    return attempt.awaitJob(
        "invoice", Job.of(attempt.queue(), "echo", order + " in " + parcel), String.class);
  }

  /** The body is the timeout in milliseconds. */
  @Action(name = "approve", queue = "steps-*")
  @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
  public String awaitApproval(Long timeoutMillis, Attempt attempt) {
    return attempt
        .awaitSignal("approved", String.class, Duration.ofMillis(timeoutMillis))
        .orElse("timed out");
  }

  @Action(name = "sleep", queue = "steps-*")
  public void sleepLong(Attempt attempt) {
    attempt.onFailure(Job.of(attempt.queue(), "echo", "overslept"));
    attempt.sleep("pause", LONG_TIMEOUT);
  }

  /** Each step sends a job, and the last step fails. */
  @Action(name = "send", queue = "steps-*")
  public void sendInSteps(Attempt attempt) throws IOException {
    for (String name : List.of("first", "second")) {
      attempt.runStep(name, () -> sendMarker(attempt, name));
    }
    attempt.runStep(
        "third",
        () -> {
          sendMarker(attempt, "third");
          throw new IOException("printer offline");
        });
  }

  /** Sends a job and signals it in one transaction, which the first attempt rolls back. */
  @Action(name = "send-and-signal", queue = "steps-*")
  public String sendAndSignal(String waitingJob, Attempt attempt) throws IOException {
    waybill.signal(JobId.parse(waitingJob), "approved", "attempt " + attempt.number());
    JobId id = waybill.send(Job.of(attempt.queue(), "approve", LONG_TIMEOUT.toMillis()));
    waybill.signal(id, "approved", "same transaction");
    if (attempt.number() == 1) {
      throw new IOException("roll back");
    }
    return id.toString();
  }

  /** The body is the queue of the awaited job. */
  @Action(name = "delegate", queue = "steps-*")
  public String awaitEcho(String otherQueue, Attempt attempt) {
    return attempt.awaitJob("echo", Job.of(otherQueue, "echo", "echoed"), String.class);
  }

  private void sendMarker(Attempt attempt, String name) {
    waybill.send(Job.of(attempt.queue(), "echo", null).withCorrelationId(name));
  }

  private static String logStep(Attempt attempt, String name) {
    attempt.log("ran " + name);
    return "s3cret";
  }
}
