package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.engine.client.BrokerSession;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ConsumerLoop.MessageSource;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * The queue to which the ledger writer moves the events that it cannot write at once, so that they
 * delay no other job's. It shares the writer's session, so a move is atomic, and only the writer
 * consumes it. Not thread-safe.
 */
final class LedgerBacklog {
  private static final int WINDOW_BYTES = 4 << 20;
  private static final long MAX_BATCH_BYTES = 16 << 20;
  private static final int FIRST_BATCH_ROWS = 200;
  private static final long RECEIVE_TIMEOUT_MILLIS = 50;
  private static final Duration SCAN_STEP_TIME = Duration.ofMillis(200);
  private static final Duration SCAN_IDLE_TIMEOUT = Duration.ofSeconds(10);

  // Longer than any caller's flush timeout.
  private static final Duration MAX_FLUSH_AGE = Duration.ofMinutes(1);

  /** {@code lastPosition} is the end of the backlog when the marker arrived. */
  private record PendingFlush(String token, FlushScope scope, long lastPosition, long receivedAt) {}

  private final BatchWriter batchWriter;
  private final TimeSource clock;
  private final long inheritedCount;
  private final BacklogIndex index;
  private final List<PendingFlush> pendingFlushes = new ArrayList<>();

  // A browser until the inherited messages are indexed, and a consumer from then on.
  private MessageSource source;
  private boolean scanning;
  private long scannedCount;
  private long lastScannedAt;

  // A new backlog may mean that the database has just become slow, so its batches start small.
  private long rampRowLimit = FIRST_BATCH_ROWS;

  LedgerBacklog(BrokerSession session, BatchWriter batchWriter, TimeSource clock)
      throws ActiveMQException {
    this.batchWriter = batchWriter;
    this.clock = clock;
    inheritedCount = countMessages(session, Addresses.LEDGER_BACKLOG);
    index = new BacklogIndex(inheritedCount);
    scanning = inheritedCount > 0;
    lastScannedAt = clock.nanoTime();
    source = openSource(session, scanning);
  }

  /** Includes the messages that are delivered and not acknowledged. */
  static long countMessages(BrokerSession session, String queue) throws ActiveMQException {
    return session.session().queueQuery(SimpleString.of(queue)).getMessageCount();
  }

  private static MessageSource openSource(BrokerSession session, boolean browseOnly)
      throws ActiveMQException {
    var queue = SimpleString.of(Addresses.LEDGER_BACKLOG);
    return new MessageSource(
        session, session.session().createConsumer(queue, null, WINDOW_BYTES, -1, browseOnly));
  }

  boolean isEmpty() {
    return index.isEmpty() && source.isEmpty();
  }

  Map<String, Long> getJobCounts() {
    return index.getJobCounts();
  }

  /** Returns the transaction that appends the events, which the caller must commit. */
  BrokerTransaction deferEvents(
      Map<JobId, List<LedgerEvent>> eventsByJob, Set<LedgerEvent> transientEvents) {
    var transaction = new BrokerTransaction();
    if (!eventsByJob.isEmpty()) {
      BacklogMessages.addMessages(transaction, eventsByJob, transientEvents)
          .forEach(index::appendMessage);
    }
    return transaction;
  }

  void addFlush(String token) {
    pendingFlushes.add(
        new PendingFlush(
            token,
            FlushScope.parseToken(token),
            index.findLastPosition(FlushScope.ALL),
            clock.nanoTime()));
  }

  /** Passes on the token of each flush whose events are all written. */
  void completeFlushes(Consumer<String> tokenConsumer) {
    long now = clock.nanoTime();
    pendingFlushes.removeIf(flush -> {
      boolean complete = isComplete(flush);
      if (complete) {
        tokenConsumer.accept(flush.token);
      }
      return complete || now - flush.receivedAt > MAX_FLUSH_AGE.toNanos();
    });
  }

  private boolean isComplete(PendingFlush flush) {
    boolean indexComplete = scannedCount >= inheritedCount || index.isWritten(inheritedCount);
    return flush.scope.equals(FlushScope.UNDEFERRED)
        || index.isWritten(flush.lastPosition)
        || (indexComplete && index.isWritten(index.findLastPosition(flush.scope)));
  }

  /** Performs a bounded amount of work, and returns the number of rows written. */
  int runStep() throws ActiveMQException {
    if (scanning) {
      scanInheritedMessages();
      return 0;
    }
    return isEmpty() ? 0 : writeOldestMessages();
  }

  private void scanInheritedMessages() throws ActiveMQException {
    long startedAt = clock.nanoTime();
    while (scannedCount < inheritedCount
        && clock.nanoTime() - startedAt < SCAN_STEP_TIME.toNanos()) {
      ClientMessage message = source.receiveMessage(RECEIVE_TIMEOUT_MILLIS);
      if (message != null) {
        // A frame that cannot be decoded is parked when it is consumed.
        LedgerMessage decoded = LedgerMessage.decode(message, (_, _) -> {});
        index.addInheritedMessage(decoded.eventsByJob());
        decoded.body().close();
        scannedCount++;
        lastScannedAt = clock.nanoTime();
      }
    }
    if (scannedCount >= inheritedCount
        || clock.nanoTime() - lastScannedAt > SCAN_IDLE_TIMEOUT.toNanos()) {
      scanning = false;
      source.consumer().close();
      source = openSource(source.brokerSession(), false);
    }
  }

  private int writeOldestMessages() throws ActiveMQException {
    List<LedgerMessage> messages = new ArrayList<>();
    Map<JobId, List<LedgerEvent>> batch = new LinkedHashMap<>();
    long rowLimit = Math.min(rampRowLimit, batchWriter.writeRate().getBatchRowLimit());
    try {
      long byteCount = 0;
      while (batch.size() < rowLimit && byteCount < MAX_BATCH_BYTES) {
        ClientMessage message = source.receiveMessage(RECEIVE_TIMEOUT_MILLIS);
        if (message == null) {
          break;
        }
        LedgerMessage decoded = LedgerMessage.decode(message, batchWriter::parkEvent);
        messages.add(decoded);
        byteCount += decoded.body().size();
        decoded.mergeInto(batch);
        message.acknowledge();
        // A failure discards the index together with the uncommitted acknowledgements.
        index.removeMessage(decoded.eventsByJob());
        if (index.isEmpty()) {
          break;
        }
      }
      batchWriter.writeBatch(batch);
    } finally {
      messages.forEach(message -> message.body().close());
    }
    if (!messages.isEmpty()) {
      source.commit(new BrokerTransaction());
    } else if (countMessages(source.brokerSession(), Addresses.LEDGER_BACKLOG) == 0) {
      // The previous writer's last commit overlapped the count of inherited messages.
      index.clear();
    }
    rampRowLimit = index.isEmpty() ? FIRST_BATCH_ROWS : 4 * rowLimit;
    return batch.size();
  }
}
