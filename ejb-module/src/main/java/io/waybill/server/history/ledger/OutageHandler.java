package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Replaces the ledger writer while the database is down. It moves the events of busy queues to the
 * backlog, so that the other queues' events are written first when the database returns.
 */
record OutageHandler(WaybillException outage, TimeSource clock) implements ConsumerLoop.Handler {
  /** A shorter ledger is read soon enough after the outage. */
  private static final int MIN_LEDGER_MESSAGES = 500;

  private static final int RETAINED_JOBS_PER_QUEUE = 200;
  private static final int MAX_JOBS_PER_COMMIT = 5000;
  private static final long MAX_BYTES_PER_COMMIT = 16 << 20;
  private static final long RECEIVE_TIMEOUT_MILLIS = 100;
  private static final Duration MAX_RUN_TIME = Duration.ofSeconds(5);

  /** Always throws, so that the loop retries the database, and another node can take over. */
  @Override
  public void processNext(ConsumerLoop.MessageSource source) throws ActiveMQException {
    long startedAt = clock.nanoTime();
    Map<String, Integer> jobCounts = new HashMap<>();
    boolean hasMore =
        LedgerBacklog.countMessages(source.brokerSession(), Addresses.LEDGER) > MIN_LEDGER_MESSAGES;
    while (hasMore && clock.nanoTime() - startedAt < MAX_RUN_TIME.toNanos()) {
      hasMore = deferChunk(source, jobCounts);
    }
    throw outage;
  }

  /**
   * Returns whether more messages may follow. Those that it does not acknowledge keep their order.
   */
  private static boolean deferChunk(
      ConsumerLoop.MessageSource source, Map<String, Integer> jobCounts) throws ActiveMQException {
    Map<JobId, List<LedgerEvent>> deferred = new LinkedHashMap<>();
    Set<LedgerEvent> transientEvents = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Body> bodies = new ArrayList<>();
    try {
      long byteCount = 0;
      int jobCount = 0;
      boolean hasMore = true;
      while (jobCount < MAX_JOBS_PER_COMMIT && byteCount < MAX_BYTES_PER_COMMIT) {
        ClientMessage message = source.receiveMessage(RECEIVE_TIMEOUT_MILLIS);
        if (message == null) {
          hasMore = false;
          break;
        }
        List<RuntimeException> errors = new ArrayList<>(0);
        LedgerMessage decoded = LedgerMessage.decode(message, (_, error) -> errors.add(error));
        bodies.add(decoded.body());
        byteCount += decoded.body().size();
        jobCount += Math.max(1, decoded.eventsByJob().size());
        if (errors.isEmpty() && isExcess(decoded, jobCounts)) {
          decoded.mergeInto(deferred);
          if (!message.isDurable()) {
            decoded.eventsByJob().values().forEach(transientEvents::addAll);
          }
          message.individualAcknowledge();
        }
      }
      if (!deferred.isEmpty()) {
        var transaction = new BrokerTransaction();
        BacklogMessages.addMessages(transaction, deferred, transientEvents);
        source.commit(transaction);
      }
      return hasMore;
    } finally {
      bodies.forEach(Body::close);
    }
  }

  /** Adds the message's jobs to {@code jobCounts}, and returns whether each is beyond the limit. */
  private static boolean isExcess(LedgerMessage message, Map<String, Integer> jobCounts) {
    boolean excess = !message.eventsByJob().isEmpty();
    for (List<LedgerEvent> events : message.eventsByJob().values()) {
      int jobCount = jobCounts.merge(LedgerMessage.getQueue(events), 1, Integer::sum);
      excess &= jobCount > RETAINED_JOBS_PER_QUEUE && DeferralPolicy.isDeferrable(events);
    }
    return excess;
  }
}
