package io.waybill.demo;

import io.waybill.Queues;
import io.waybill.Schedules;
import io.waybill.Targets;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;

/** The shop's queues, schedules and target. */
@ApplicationScoped
public class DemoSetup {
  @Inject Queues queues;
  @Inject Schedules schedules;
  @Inject Targets targets;

  /** Runs only once, so that a user's changes survive a restart. */
  void setUp() {
    if (schedules.list().stream().anyMatch(schedule -> schedule.name().equals("stock-count"))) {
      return;
    }
    queues.put("orders", Map.of());
    queues.put("printing", Map.of("concurrency", "2", "maxAttempts", "3", "retryDelay", "1s"));
    queues.put("mail", Map.of("maxAttempts", "3", "retryDelay", "2s", "rateLimit", "20"));
    queues.put("invoices", Map.of("batchSize", "50", "batchAge", "1m"));
    queues.put("reports", Map.of("concurrency", "1"));
    queues.put("images", Map.of());
    queues.put("warehouse", Map.of("pull", "true"));
    queues.putTopic("prices");
    // No job names it, and its domain is reserved for examples.
    targets.put(
        "carrier",
        Map.of("type", "http", "url", "https://carrier.example/pickups", "timeout", "10s"));
    schedules.put(
        "nightly-stock-count",
        Map.of(
            "cron",
            "5 2 * * *",
            "zone",
            "Europe/Berlin",
            "queue",
            "reports",
            "action",
            "count-stock",
            "property.label",
            "Nightly stock count"));
    schedules.put(
        "stock-count",
        Map.of(
            "cron",
            "*/30 * * * * *",
            "queue",
            "reports",
            "action",
            "count-stock",
            "property.label",
            "Stock count"));
    schedules.runNow("stock-count");
  }
}
