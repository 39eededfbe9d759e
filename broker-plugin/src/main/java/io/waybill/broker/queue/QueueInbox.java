package io.waybill.broker.queue;

import io.waybill.broker.hold.MemoryBudget;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.core.paging.cursor.PageIterator;
import org.apache.activemq.artemis.core.paging.cursor.PageSubscription;
import org.apache.activemq.artemis.core.server.MessageReference;

/** Passes what happens to a queue's messages, on any thread, to its scheduler, in order. */
final class QueueInbox {
  enum EventType {
    ARRIVED,
    COMPLETED,
    REQUEUED
  }

  private record Event(EventType type, MessageReference reference) {}

  // Senders must not keep the scheduler from delivering.
  private static final int MAX_EVENTS_PER_PASS = 20_000;

  private final String queue;
  private final PageSubscription pages;
  private final PageIterator pageIterator;
  private final ArtemisJournal journal;
  private final MemoryBudget budget;
  private final Queue<Event> events = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unresolvedCount = new AtomicInteger();

  QueueInbox(String queue, PageSubscription pages, ArtemisJournal journal, MemoryBudget budget) {
    this.queue = queue;
    this.pages = pages;
    this.pageIterator = pages.iterator();
    this.journal = journal;
    this.budget = budget;
  }

  /** Thread-safe. */
  boolean hasUnresolvedSends() {
    return unresolvedCount.get() > 0;
  }

  /** Thread-safe. */
  void addEvent(EventType type, MessageReference reference) {
    if (type == EventType.ARRIVED
        && !reference.isPaged()
        && UniqueKeyResolver.isUnresolved(reference)) {
      unresolvedCount.incrementAndGet();
    }
    events.add(new Event(type, reference));
  }

  /** Returns whether events remain. */
  boolean applyEvents(Scheduler scheduler, UniqueKeyResolver uniqueKeys) throws Exception {
    List<MessageReference> uniqueSends = new ArrayList<>();
    for (int count = 0; count < MAX_EVENTS_PER_PASS && !events.isEmpty(); count++) {
      Event event = events.remove();
      MessageReference reference = event.reference;
      switch (event.type) {
        case COMPLETED -> scheduler.completeJob(reference);
        case REQUEUED -> scheduler.requeueJob(reference);
        case ARRIVED -> {
          if (reference.isPaged()) {
            // A management operation has read it from its page.
            addArrivals(List.of(reference));
          } else if (UniqueKeyResolver.isUnresolved(reference)) {
            uniqueSends.add(reference);
          } else {
            scheduler.addJob(new QueuedJob(queue, reference));
          }
        }
      }
    }
    if (!uniqueSends.isEmpty()) {
      uniqueKeys.resolveSends(uniqueSends);
      unresolvedCount.addAndGet(-uniqueSends.size());
    }
    return !events.isEmpty();
  }

  boolean hasPagedJobs() {
    return pages.isStorePaging() && pageIterator.tryNext() != PageIterator.NextResult.noElements;
  }

  /** Turns one chunk of paged messages into arrivals. */
  void readPages() throws Exception {
    List<MessageReference> references = new ArrayList<>();
    long byteCount = 0;
    while (byteCount <= budget.getChunkBytes()
        && pageIterator.tryNext() == PageIterator.NextResult.hasElements) {
      MessageReference reference = pageIterator.next();
      pageIterator.remove();
      references.add(reference);
      byteCount += Math.max(reference.getMessageMemoryEstimate(), reference.getPersistentSize());
    }
    if (!references.isEmpty()) {
      addArrivals(references);
    }
  }

  private void addArrivals(List<MessageReference> pagedReferences) throws Exception {
    journal
        .moveFromPages(pagedReferences)
        .forEach(reference -> addEvent(EventType.ARRIVED, reference));
  }
}
