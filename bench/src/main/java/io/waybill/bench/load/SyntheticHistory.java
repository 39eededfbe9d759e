package io.waybill.bench.load;

import java.util.List;
import java.util.UUID;

/**
 * A synthetic history, in which all of a job's data is derived from its number.
 *
 * @param startMicros when job 0 was sent, in epoch microseconds
 * @param intervalMicros the time between consecutive jobs
 */
public record SyntheticHistory(long startMicros, long intervalMicros) {
  /** The first is the busiest. */
  public static final List<String> QUEUES =
      List.of(
          "orders",
          "printing",
          "mail",
          "invoices",
          "claims",
          "warehouse",
          "exports",
          "images",
          "webhooks",
          "payments",
          "reports",
          "archive");

  /** The first is the busiest. */
  public static final List<String> SUBMITTERS =
      List.of("erp", "shop", "portal", "scanner", "importer", "billing", "support", "audit");

  /** A property that every job has, so that each of its values matches many jobs. */
  public static final List<String> REGIONS = List.of("north", "south", "east", "west");

  /** When the job was sent. */
  public long getSentMicros(int jobNumber) {
    return startMicros + jobNumber * intervalMicros;
  }

  /** A version 7 UUID, like a real job's. */
  public UUID getJobId(int jobNumber) {
    return new UUID(((getSentMicros(jobNumber) / 1000) << 16) | 0x7000, Long.MIN_VALUE | jobNumber);
  }

  /** Three jobs share each order. */
  public static int getOrderNumber(int jobNumber) {
    return 10_000_000 + jobNumber / 3;
  }

  /** One job of each order has a label, and the order's number as a property. */
  public static boolean isLabelled(int jobNumber) {
    return jobNumber % 3 == 0;
  }
}
