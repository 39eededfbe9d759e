package io.waybill.server.security.audit;

import io.waybill.Body;
import io.waybill.Limits;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.text.Strings;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.AuditEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Writes audit entries to the broker, which buffers them during a database outage. An entry is
 * durable before its action starts, so a crash cannot leave an action unaudited.
 */
@ApplicationScoped
public class AuditLogger {
  // A job's page reads its body on every automatic refresh.
  private static final long VIEW_DEDUPLICATION_NANOS = 60_000_000_000L;
  private static final int MAX_CACHED_VIEWS = 10_000;

  @Inject BrokerClient brokerClient;
  @Inject TimeSource clock;

  private final Map<List<String>, Long> lastViewTimes = new ConcurrentHashMap<>();

  /**
   * Records the action, then runs {@code operation}. If that fails, the entry records the error.
   */
  public <T> T callAudited(
      Caller caller, String action, String subject, String detail, Supplier<T> operation) {
    AuditEvent entry = createEntry(caller.name(), action, subject, detail);
    storeEntry(entry);
    try {
      return operation.get();
    } catch (RuntimeException e) {
      storeEntry(entry.withRejectionReason(truncate(String.valueOf(e.getMessage()))));
      throw e;
    }
  }

  /** Like {@link #callAudited}, for an action with no result. */
  public void runAudited(
      Caller caller, String action, String subject, String detail, Runnable operation) {
    callAudited(
        caller,
        action,
        subject,
        detail,
        () -> {
          operation.run();
          return true;
        });
  }

  /**
   * Records that a user is about to view a body, unless the same view was recorded within the last
   * minute.
   */
  public void recordView(Caller caller, String action, String subject, String detail) {
    if (caller.isApplication()) {
      return;
    }
    List<String> viewKey = List.of(caller.name(), action, subject);
    Long lastViewedAt = lastViewTimes.get(viewKey);
    if (lastViewedAt == null || clock.nanoTime() - lastViewedAt > VIEW_DEDUPLICATION_NANOS) {
      storeEntry(createEntry(caller.name(), action, subject, detail));
      if (lastViewTimes.size() >= MAX_CACHED_VIEWS) {
        lastViewTimes.clear();
      }
      lastViewTimes.put(viewKey, clock.nanoTime());
    }
  }

  private static AuditEvent createEntry(
      String caller, String action, String subject, String detail) {
    return AuditEvent.create(caller, action, truncate(subject.strip()), truncate(detail));
  }

  private static String truncate(String text) {
    return Strings.truncate(text, Limits.LINE_LENGTH);
  }

  private void storeEntry(AuditEvent entry) {
    brokerClient.commit(createSend(entry));
  }

  /** For an entry that commits atomically with its action. */
  public static BrokerTransaction createSend(AuditEvent entry) {
    return new BrokerTransaction()
        .addMessage(Addresses.AUDIT, Body.of(entry.encode()), message -> message.setDurable(true));
  }
}
