package io.waybill.messaging;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional worker for every queue and subscription whose name starts with "clerk-". */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class MessagingWorker implements Worker {
  private static final Map<String, CountDownLatch> LATCHES = new ConcurrentHashMap<>();

  @Inject Waybill waybill;

  @Action(name = "quote", queue = "quotes")
  public String quote(String item) {
    return item + " costs 3";
  }

  @Action(name = "changed", queue = "search@customers", selector = "region = 'EU'")
  public String reindex(String customer) {
    return "indexed " + customer;
  }

  @Action(queue = "clerk-*")
  public Body echo(Body body) {
    return body;
  }

  @Action(name = "stumble", queue = "clerk-*")
  public Body failFirstAttempt(Body body, Attempt attempt) throws IOException {
    if (attempt.number() == 1) {
      throw new IOException("stumbled");
    }
    return body;
  }

  @Action(name = "give-up", queue = "clerk-*")
  public void giveUp(Attempt attempt) {
    throw attempt.giveUp("out of stock");
  }

  @Action(name = "hold", queue = "clerk-*")
  public String awaitLatch(String latchName) throws InterruptedException {
    return getLatch(latchName).await(60, TimeUnit.SECONDS) ? "let through" : "forgotten";
  }

  @Action(name = "open", queue = "gates")
  public void releaseLatch(String latchName) {
    getLatch(latchName).countDown();
  }

  @Action(name = "ask", queue = "clerk-*")
  public String requestInTransaction() {
    try {
      return waybill.request(Job.of("quotes", "quote", "tea"), Duration.ofMinutes(1)).toString();
    } catch (WaybillException rejection) {
      return rejection.getMessage();
    }
  }

  @Action(name = "announce", queue = "clerk-*")
  public void publishAndFailOnce(String topic, Attempt attempt) throws IOException {
    waybill.publish(Job.of(topic, "", "attempt " + attempt.number()));
    if (attempt.number() == 1) {
      throw new IOException("stumbled");
    }
  }

  @Action(name = "collect", queue = "clerk-*")
  public void receiveAndFailOnce(String queue, Attempt attempt) throws IOException {
    Received job = waybill.receive(queue, Duration.ofSeconds(20)).orElseThrow();
    waybill.complete(job.lease(), "attempt " + attempt.number());
    if (attempt.number() == 1) {
      throw new IOException("stumbled");
    }
  }

  private static CountDownLatch getLatch(String name) {
    return LATCHES.computeIfAbsent(name, missing -> new CountDownLatch(1));
  }
}
