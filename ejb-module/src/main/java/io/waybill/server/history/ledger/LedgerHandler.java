package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.throttle.SendIntervals;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/**
 * Merges events by job, commits the database, then acknowledges. Under load, a Submitted event is
 * buffered briefly in case the job's outcome follows, so that a short job needs one row write.
 *
 * <p>Each round reads the ledger to its end, and moves what one batch cannot take to the {@link
 * LedgerBacklog}. An event of a quiet queue therefore waits for one round, whatever the backlog.
 */
final class LedgerHandler implements ConsumerLoop.Handler {
  private static final long IDLE_POLL_TIMEOUT_MILLIS = 250;
  private static final long BUSY_POLL_TIMEOUT_MILLIS = 10;
  private static final long POLL_PAUSE_NANOS = 2_000_000;
  private static final long MAX_WRITE_INTERVAL_NANOS = 200_000_000;
  private static final long MAX_DEPENDENCY_WRITE_INTERVAL_NANOS = 50_000_000;
  private static final long MAX_READ_NANOS = 500_000_000;
  private static final long MAX_BUFFER_NANOS = 5_000_000_000L;
  private static final Duration MAX_BUFFER_WRITE_TIME = Duration.ofSeconds(2);
  private static final long IDLE_TIMEOUT_NANOS = 500_000_000;
  private static final long THROTTLE_UPDATE_NANOS = 250_000_000;
  private static final int MAX_JOBS_PER_BATCH = 5000;

  // The broker stops reading pages until the messages that it has delivered are acknowledged.
  private static final long DELIVERY_STALL_NANOS = 100_000_000;

  // Up to this many unread messages are new arrivals, not a lag.
  private static final int MAX_IN_TRANSIT_MESSAGES = 64;
  private static final long MAX_WINDOW_BYTES =
      Math.min(96 << 20, Runtime.getRuntime().maxMemory() / 18);

  private record WindowEntry(ClientMessage message, long readAt, Body body, Deque<JobId> jobIds) {}

  private final BatchWriter batchWriter;
  private final LedgerBarrier ledgerBarrier;
  private final SendThrottle sendThrottle;
  private final TimeSource clock;
  private final PostWriteTask postWriteTask;
  private final ThrottleController throttleController = new ThrottleController();
  private final Deque<WindowEntry> window = new ArrayDeque<>();
  private final Map<JobId, List<LedgerEvent>> bufferedEvents = new HashMap<>();
  private final List<String> markers = new ArrayList<>();
  private final Set<LedgerEvent> transientEvents =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private Map<JobId, List<LedgerEvent>> batch = new LinkedHashMap<>();
  private long windowBytes;
  private long lastReadAt;
  private boolean backgroundWorkPending;
  private boolean hasWatchedCompletion;
  private boolean throttling;
  private long throttleUpdatedAt;

  // Every node runs a handler, but the broker delivers to only one, which opens the backlog.
  private boolean isWriter;
  private @Nullable LedgerBacklog openBacklog;
  private long lastWriteAt;

  LedgerHandler(
      BatchWriter batchWriter,
      LedgerBarrier ledgerBarrier,
      SendThrottle sendThrottle,
      PostWriteTask postWriteTask,
      TimeSource clock,
      boolean isOnlyConsumer) {
    this.batchWriter = batchWriter;
    this.ledgerBarrier = ledgerBarrier;
    this.sendThrottle = sendThrottle;
    this.postWriteTask = postWriteTask;
    this.clock = clock;
    isWriter = isOnlyConsumer;
    lastWriteAt = clock.nanoTime();
    throttleUpdatedAt = lastWriteAt;
  }

  @Override
  public void processNext(ConsumerLoop.MessageSource source) throws Exception {
    boolean caughtUp = readMessages(source);
    if (!isWriter) {
      return;
    } else if (openBacklog == null) {
      openBacklog = new LedgerBacklog(source.brokerSession(), batchWriter, clock);
    }
    LedgerBacklog backlog = openBacklog;
    int writtenRowCount = writeBatch(source, backlog, caughtUp);
    markers.forEach(backlog::addFlush);
    markers.clear();
    backlog.completeFlushes(ledgerBarrier::onMarkerWritten);
    if (caughtUp && !backlog.isEmpty()) {
      writtenRowCount += backlog.runStep();
      backlog.completeFlushes(ledgerBarrier::onMarkerWritten);
    }
    updateThrottle(backlog);
    backgroundWorkPending = postWriteTask.runStep(writtenRowCount) || !backlog.isEmpty();
  }

  /** Reads until a write is due, and returns whether it has reached the end of the ledger. */
  private boolean readMessages(ConsumerLoop.MessageSource source) throws ActiveMQException {
    int messageCount = 0;
    long firstReadAt = 0;
    while (true) {
      ClientMessage message =
          source.receiveMessage(
              batch.isEmpty() && markers.isEmpty() && !backgroundWorkPending
                  ? IDLE_POLL_TIMEOUT_MILLIS
                  : BUSY_POLL_TIMEOUT_MILLIS);
      long now = clock.nanoTime();
      if (message != null) {
        isWriter = true;
        firstReadAt = messageCount++ == 0 ? now : firstReadAt;
        lastReadAt = now;
        addMessage(message);
      } else if (messageCount == 0) {
        return true;
      }
      if (windowBytes > MAX_WINDOW_BYTES
          || now - firstReadAt > MAX_READ_NANOS
          || now - lastReadAt > DELIVERY_STALL_NANOS) {
        return !hasUnreadMessages(source);
      } else if (source.isEmpty()) {
        boolean mayLag =
            messageCount > MAX_IN_TRANSIT_MESSAGES || batch.size() >= MAX_JOBS_PER_BATCH;
        if ((message == null || isWriteDue(now)) && !(mayLag && hasUnreadMessages(source))) {
          return true;
        }
        // Waking up for each message of a stream of single sends would cost more than reading them.
        LockSupport.parkNanos(POLL_PAUSE_NANOS);
      }
    }
  }

  private boolean isWriteDue(long now) {
    return hasWatchedCompletion
        || !markers.isEmpty()
        || batch.size() >= MAX_JOBS_PER_BATCH
        || now - lastWriteAt > getMaxWriteIntervalNanos();
  }

  /** A held job is released only after its dependency's outcome is written. */
  private long getMaxWriteIntervalNanos() {
    return batchWriter.historyWriter().hasDependents()
        ? MAX_DEPENDENCY_WRITE_INTERVAL_NANOS
        : MAX_WRITE_INTERVAL_NANOS;
  }

  private boolean hasUnreadMessages(ConsumerLoop.MessageSource source) throws ActiveMQException {
    return LedgerBacklog.countMessages(source.brokerSession(), Addresses.LEDGER) - window.size()
        > MAX_IN_TRANSIT_MESSAGES;
  }

  private void addMessage(ClientMessage message) {
    if (message.containsProperty(InternalProperties.FLUSH)) {
      markers.add(message.getStringProperty(InternalProperties.FLUSH));
    }
    LedgerMessage decoded = LedgerMessage.decode(message, batchWriter::parkEvent);
    Deque<JobId> jobIds = new ArrayDeque<>(2);
    decoded
        .eventsByJob()
        .forEach((id, events) -> events.forEach(event -> addEvent(id, event, jobIds)));
    if (!message.isDurable()) {
      decoded.eventsByJob().values().forEach(transientEvents::addAll);
    }
    window.add(new WindowEntry(message, lastReadAt, decoded.body(), jobIds));
    windowBytes += decoded.body().size();
  }

  private void addEvent(JobId id, LedgerEvent event, Deque<JobId> bufferedJobIds) {
    if (event instanceof LedgerEvent.Submitted && !batch.containsKey(id)) {
      bufferedEvents.computeIfAbsent(id, _ -> new ArrayList<>(2)).add(event);
      bufferedJobIds.add(id);
      return;
    }
    batch.computeIfAbsent(id, this::takeBufferedEvents).add(event);
    hasWatchedCompletion |=
        event instanceof LedgerEvent.Changed changed
            && changed.state().isFinished()
            && batchWriter.completionNotifier().isWatched(id);
  }

  private List<LedgerEvent> takeBufferedEvents(JobId id) {
    List<LedgerEvent> events = bufferedEvents.remove(id);
    return events == null ? new ArrayList<>(1) : events;
  }

  /** Writes or defers each due event, and returns the number of rows written. */
  private int writeBatch(ConsumerLoop.MessageSource source, LedgerBacklog backlog, boolean caughtUp)
      throws ActiveMQException {
    boolean overloaded = !caughtUp || !backlog.isEmpty();
    List<WindowEntry> dueEntries =
        takeDueEntries(
            overloaded || !markers.isEmpty() || clock.nanoTime() - lastReadAt > IDLE_TIMEOUT_NANOS);
    int rowLimit = batchWriter.writeRate().getBatchRowLimit();
    // Under overload, most of the writer's time goes to the older events.
    Map<JobId, List<LedgerEvent>> excess =
        DeferralPolicy.removeExcess(
            batch, overloaded ? rowLimit / 2 : rowLimit, backlog.getJobCounts().keySet());
    int rowCount = batch.size();
    try {
      batchWriter.writeBatch(batch);
      if (!dueEntries.isEmpty()) {
        // This acknowledges the earlier messages too.
        dueEntries.getLast().message.acknowledge();
      }
      if (!dueEntries.isEmpty() || !excess.isEmpty()) {
        source.commit(backlog.deferEvents(excess, transientEvents));
      }
    } finally {
      dueEntries.forEach(entry -> entry.body.close());
    }
    batch = new LinkedHashMap<>();
    transientEvents.clear();
    hasWatchedCompletion = false;
    lastWriteAt = clock.nanoTime();
    return rowCount;
  }

  /** Removes the window's entries that are due, and adds their buffered events to the batch. */
  private List<WindowEntry> takeDueEntries(boolean flushAll) {
    List<WindowEntry> dueEntries = new ArrayList<>();
    long now = clock.nanoTime();
    long maxBufferedJobs = batchWriter.writeRate().estimateRowCount(MAX_BUFFER_WRITE_TIME);
    while (!window.isEmpty()
        && (flushAll
            || now - window.element().readAt > MAX_BUFFER_NANOS
            || windowBytes > MAX_WINDOW_BYTES * 3 / 4
            || bufferedEvents.size() > maxBufferedJobs
            || hasNoBufferedEvents(window.element()))) {
      WindowEntry entry = window.remove();
      windowBytes -= entry.body.size();
      dueEntries.add(entry);
      entry.jobIds.stream()
          .filter(bufferedEvents::containsKey)
          .forEach(id -> batch.put(id, takeBufferedEvents(id)));
    }
    return dueEntries;
  }

  /**
   * Acknowledging early reduces the broker's heap use, and lets it reuse journal files without
   * compaction.
   */
  private boolean hasNoBufferedEvents(WindowEntry entry) {
    while (!entry.jobIds.isEmpty() && !bufferedEvents.containsKey(entry.jobIds.element())) {
      entry.jobIds.remove();
    }
    return entry.jobIds.isEmpty();
  }

  private void updateThrottle(LedgerBacklog backlog) {
    if ((throttling || !backlog.isEmpty())
        && clock.nanoTime() - throttleUpdatedAt > THROTTLE_UPDATE_NANOS) {
      throttleUpdatedAt = clock.nanoTime();
      setIntervals(
          throttleController.computeIntervals(
              backlog.getJobCounts(), batchWriter.writeRate().getNanosPerRow()));
    }
  }

  private void setIntervals(SendIntervals intervals) {
    if (throttling || !intervals.queues().isEmpty()) {
      throttling = !intervals.queues().isEmpty();
      sendThrottle.publishIntervals(intervals);
    }
  }

  /** Senders are not slowed while the writer cannot write. */
  @Override
  public void close() {
    window.forEach(entry -> entry.body.close());
    setIntervals(SendIntervals.NONE);
  }
}
