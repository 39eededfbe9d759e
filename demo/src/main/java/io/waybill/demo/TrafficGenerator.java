package io.waybill.demo;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.inject.Inject;
import jakarta.jms.JMSRuntimeException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Sends a few orders per second, at a sinusoidal rate whose peaks exceed the printing queue's
 * throughput.
 */
@Singleton
@Startup
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class TrafficGenerator {
  private static final double RATE_PERIOD_SECONDS = 240;

  @Inject Waybill waybill;
  @Inject DemoSetup setup;
  @Inject Warehouse warehouse;
  @Resource ManagedScheduledExecutorService scheduler;

  private Future<?> trafficTask;
  private boolean initialized;
  private int lastOrderNumber = Simulation.randomInt(100, 900) * 1000;

  @PostConstruct
  void start() {
    trafficTask = scheduler.scheduleWithFixedDelay(this::generateTraffic, 0, 1, TimeUnit.SECONDS);
  }

  @PreDestroy
  void stop() {
    trafficTask.cancel(false);
  }

  static Job withOrderDetails(Order order, String labelPrefix, Job job) {
    return job.withLabel(labelPrefix + " " + order.number())
        .withCorrelationId("order-" + order.number())
        .withProperty("order", order.number())
        .withProperty("region", order.region());
  }

  private void generateTraffic() {
    if (!initialized) {
      initialized = tryRun(setup::setUp);
      return;
    }
    double rateFactor =
        Math.sin(2 * Math.PI * Instant.now().getEpochSecond() / RATE_PERIOD_SECONDS);
    for (long remainingOrders = Math.round(4 + 2 * rateFactor);
        remainingOrders > 0;
        remainingOrders--) {
      sendOrderJobs(Order.createRandom(++lastOrderNumber));
    }
    tryRun(warehouse::receivePickLists);
  }

  private void sendOrderJobs(Order order) {
    sendJob(withOrderDetails(order, "Order", Job.of("orders", "accept-order", order)));
    sendJob(
        withOrderDetails(
            order,
            "Invoice",
            Job.of(
                "invoices", "book-invoice", Body.text(order.toInvoiceXml(), "application/xml"))));
    if (order.number() % 2 == 0) {
      sendJob(withOrderDetails(order, "Pick list", Job.of("warehouse", "pick", order)));
    }
    Order.Line line = order.lines().get(0);
    if (order.number() % 5 == 0) {
      Job change = Job.of("prices", "price-changed", line).withLabel("Price of " + line.article());
      tryRun(() -> waybill.publish(change.withProperty("quantity", line.quantity())));
    }
    if (order.number() % 12 == 0) {
      sendJob(
          Job.of("images", "make-thumbnail", Images.createSwatch())
              .withLabel("Swatch of " + line.article()));
    }
    if (order.number() % 20 == 0) {
      sendJob(
          withOrderDetails(order, "Reminder", Job.of("mail", "confirm-order", order))
              .withDelay(Duration.ofMinutes(5)));
    }
    if (order.number() % 30 == 0) {
      // No worker has this action, so the overview warns, and the job expires.
      sendJob(
          withOrderDetails(order, "Gift card", Job.of("printing", "print-gift-card", order))
              .withTimeToLive(Duration.ofSeconds(20)));
    }
  }

  private void sendJob(Job job) {
    tryRun(() -> waybill.send(job));
  }

  // A user may delete any queue, and the other traffic must continue.
  private static boolean tryRun(Runnable step) {
    try {
      step.run();
      return true;
    } catch (WaybillException | JMSRuntimeException e) {
      System.getLogger(TrafficGenerator.class.getName()).log(Level.INFO, e.getMessage());
      return false;
    }
  }
}
