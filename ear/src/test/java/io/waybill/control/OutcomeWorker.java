package io.waybill.control;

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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** One action for each possible outcome of an attempt. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OutcomeWorker implements Worker {
  private static final Set<Object> attemptedJobIds = ConcurrentHashMap.newKeySet();

  @Inject Waybill waybill;

  @Action(name = "linger", queue = "moody-*")
  public void runUntilCancelled(String status, Attempt attempt) {
    attempt.progress(40, status);
    attempt.log("Began");
    while (!attempt.isCancelled()) {
      LockSupport.parkNanos(20_000_000);
    }
    attempt.log("Tidied up");
  }

  @Action(name = "slow", queue = "moody-*")
  public void sleepMillis(String millis) {
    LockSupport.parkNanos(Long.parseLong(millis) * 1_000_000);
  }

  @Action(name = "give-up", queue = "moody-*")
  public String giveUpUnlessValid(String body, Attempt attempt) {
    if (!body.equals("valid")) {
      throw attempt.giveUp("No such customer");
    }
    return "accepted";
  }

  @Action(name = "reject", queue = "moody-*")
  public void rejectJob(String reason, Attempt attempt) {
    throw attempt.reject(reason);
  }

  @Action(name = "snooze", queue = "moody-*")
  public String snoozeOnce(String millis, Attempt attempt) {
    if (attemptedJobIds.add(attempt.jobId())) {
      throw attempt.snooze(Duration.ofMillis(Long.parseLong(millis)));
    }
    return "attempt " + attempt.number();
  }

  @Action(name = "fail-once", queue = "moody-*")
  public String failOnce(String messageLength, Attempt attempt) {
    if (attemptedJobIds.add(attempt.jobId())) {
      int length = Integer.parseInt(messageLength);
      String message = length == 0 ? null : "x".repeat(length);
      throw new IllegalStateException(message, new ArithmeticException(message));
    }
    return attempt.queue() + " " + attempt.correlationId() + " " + attempt.properties();
  }

  @Action(name = "split", queue = "moody-*")
  public void sendPartsWithCopiedProperties(String ownKey, Attempt attempt) {
    Job part = Job.of(attempt.queue(), "echo", "part");
    for (var property : attempt.properties().entrySet()) {
      part = part.withProperty(property.getKey(), property.getValue());
    }
    for (int i = 0; i < 3; i++) {
      waybill.send(part);
      waybill.send(part.withIdempotencyKey(ownKey));
    }
  }

  @Action(name = "spawn", queue = "moody-*")
  public String sendChildJob(String body, Attempt attempt) {
    return waybill.send(Job.of(attempt.queue(), "echo", body)).toString();
  }
}
