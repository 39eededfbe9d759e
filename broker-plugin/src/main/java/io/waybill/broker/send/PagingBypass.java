package io.waybill.broker.send;

import io.waybill.Job;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.queue.JobQueue;
import io.waybill.wire.message.InternalProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.paging.PagingStore;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;

/**
 * Keeps a job out of its address's pages if it must not wait for them. An address pages only while
 * sends arrive faster than its scheduler stores them, and pages are read in arrival order.
 */
final class PagingBypass {
  private static final int MAX_PAGED_KEYS = 1000;

  /** What a queue's pages may contain. Due times are in epoch milliseconds. */
  static final class PagedJobs {
    private final AtomicInteger maxPriority = new AtomicInteger(Job.DEFAULT_PRIORITY);
    private final AtomicLong minDueAt = new AtomicLong(Long.MAX_VALUE);
    private final Set<String> fairnessKeys = ConcurrentHashMap.newKeySet();

    /** Whether the scheduler could start such a job before any of the paged ones. */
    boolean precedesAll(int priority, String fairnessKey, long dueAt) {
      if (priority > maxPriority.get()) {
        return true;
      }
      return !fairnessKeys.isEmpty()
          && (dueAt < minDueAt.get()
              || (fairnessKeys.size() < MAX_PAGED_KEYS && !fairnessKeys.contains(fairnessKey)));
    }

    void addJob(int priority, String fairnessKey, long dueAt) {
      maxPriority.accumulateAndGet(priority, Math::max);
      minDueAt.accumulateAndGet(dueAt, Math::min);
      if (fairnessKeys.size() < MAX_PAGED_KEYS) {
        fairnessKeys.add(fairnessKey);
      }
    }
  }

  private final ActiveMQServer server;
  private final Map<SimpleString, PagedJobs> pagedJobsByQueue = new ConcurrentHashMap<>();

  PagingBypass(ActiveMQServer server) {
    this.server = server;
  }

  void applyTo(Message message, RoutingContext context) {
    if (context.getQueueCount() != 1) {
      return;
    }
    List<Queue> queues = new ArrayList<>(1);
    context.forEachDurable(queues::add);
    if (!queues.isEmpty()
        && queues.getFirst() instanceof JobQueue queue
        && isUrgent(message, queue)) {
      // The management address is the only one without a paging store (PagingManagerImpl).
      context.clear().setReusable(false);
      context.addQueue(server.getConfiguration().getManagementAddress(), queue);
    }
  }

  private boolean isUrgent(Message message, JobQueue queue) {
    // A retry must arrive before the acknowledgement in its transaction frees its order key.
    boolean hasOrderKey = message.containsProperty(Message.HDR_GROUP_ID);
    if (hasOrderKey && message.containsProperty(InternalProperties.RESUMED)) {
      return true;
    }
    PagingStore store = queue.getPagingStore();
    if (!store.isStorePaging()) {
      pagedJobsByQueue.remove(queue.getName());
      return false;
    }
    int priority = message.getPriority();
    String fairnessKey = QueuedJob.readFairnessKey(message);
    PagedJobs pagedJobs = pagedJobsByQueue.computeIfAbsent(queue.getName(), _ -> new PagedJobs());
    Long scheduledAt = message.getScheduledDeliveryTime();
    long dueAt = scheduledAt == null ? 0 : scheduledAt;
    if (!hasOrderKey
        && pagedJobs.precedesAll(priority, fairnessKey, dueAt)
        && store.getAddressSize() < store.getMaxSize() + store.getMaxSize() / 4) {
      return true;
    }
    pagedJobs.addJob(priority, fairnessKey, dueAt);
    return false;
  }
}
