package io.waybill.broker.send;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.Limits;
import io.waybill.internal.text.Strings;
import io.waybill.wire.command.SendDiagnostics;
import io.waybill.wire.command.SendDiagnostics.RejectedSends;
import io.waybill.wire.event.AuditEvent;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ActiveMQExceptionMessage;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Records the rejected sends whose client gets no error, such as NON_PERSISTENT ones. No hook says
 * whether a client waits for a response, so a rejection counts unless its exception goes out.
 */
final class RejectedSendRecorder implements Interceptor {
  static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(2);
  static final Duration AUDIT_INTERVAL = Duration.ofMinutes(1);
  static final Duration RETENTION = Duration.ofMinutes(15);
  static final int MAX_GROUP_COUNT = 100;
  private static final int MAX_PENDING_COUNT = 1000;

  private record Key(String login, String address, String reason) {}

  private record Rejection(Key key, Instant rejectedAt) {}

  private static final Key OVERFLOW_KEY =
      new Key(
          "waybill",
          "*",
          "More than %d distinct rejections; see the server log".formatted(MAX_GROUP_COUNT));

  private static final class Group {
    long count;
    long auditedCount;
    Instant lastRejectedAt = Instant.EPOCH;
    Instant lastAuditedAt = Instant.EPOCH;
  }

  private final InstantSource clock;

  // The monitor prevents a rejection from being both reported and counted. It is a leaf lock.
  // Exceptions compare by identity.
  @GuardedBy("this")
  private final LinkedHashMap<Exception, Rejection> pending = new LinkedHashMap<>();

  @GuardedBy("this")
  private final Map<Key, Group> groups = new LinkedHashMap<>();

  @GuardedBy("this")
  private long totalCount;

  RejectedSendRecorder(InstantSource clock) {
    this.clock = clock;
  }

  synchronized void addRejection(String login, String address, Exception exception) {
    var key =
        new Key(
            login,
            Strings.truncate(address, Limits.LINE_LENGTH),
            Strings.truncate(String.valueOf(exception.getMessage()), Limits.LINE_LENGTH));
    pending.put(exception, new Rejection(key, clock.instant()));
    if (pending.size() > MAX_PENDING_COUNT) {
      countOldestRejection();
    }
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (packet instanceof ActiveMQExceptionMessage response) {
      markReported(response.getException());
    }
    return true;
  }

  synchronized void markReported(Exception exception) {
    pending.remove(exception);
  }

  /** Call periodically. Returns the audit entries that are due, one for each group at most. */
  synchronized List<AuditEvent> collectAuditEvents() {
    Instant now = clock.instant();
    while (!pending.isEmpty()
        && !pending.firstEntry().getValue().rejectedAt.plus(RESPONSE_TIMEOUT).isAfter(now)) {
      countOldestRejection();
    }
    List<AuditEvent> events = new ArrayList<>();
    groups.forEach((key, group) -> {
      if (group.count > group.auditedCount
          && !group.lastAuditedAt.plus(AUDIT_INTERVAL).isAfter(now)) {
        String detail = "count=" + (group.count - group.auditedCount);
        events.add(
            AuditEvent.create(key.login, "reject-send", key.address, detail)
                .withRejectionReason(key.reason));
        group.auditedCount = group.count;
        group.lastAuditedAt = now;
      }
    });
    groups.values().removeIf(group -> group.lastRejectedAt.plus(RETENTION).isBefore(now));
    return events;
  }

  @GuardedBy("this")
  private void countOldestRejection() {
    Rejection rejection = pending.pollFirstEntry().getValue();
    Key key =
        groups.size() < MAX_GROUP_COUNT || groups.containsKey(rejection.key)
            ? rejection.key
            : OVERFLOW_KEY;
    Group group = groups.computeIfAbsent(key, _ -> new Group());
    group.count++;
    group.lastRejectedAt = rejection.rejectedAt;
    totalCount++;
  }

  synchronized long getTotalCount() {
    return totalCount;
  }

  /** The latest first. */
  synchronized List<RejectedSends> listRecentRejections() {
    return groups.entrySet().stream()
        .sorted(
            Map.Entry.comparingByValue(
                Comparator.comparing((Group group) -> group.lastRejectedAt).reversed()))
        .limit(SendDiagnostics.MAX_LIST_SIZE)
        .map(entry ->
            new RejectedSends(
                entry.getKey().login,
                entry.getKey().address,
                entry.getKey().reason,
                entry.getValue().count))
        .toList();
  }
}
