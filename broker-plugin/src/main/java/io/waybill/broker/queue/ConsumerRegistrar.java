package io.waybill.broker.queue;

import io.waybill.broker.artemis.ConsumerInternals;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.scheduler.JobFilter;
import io.waybill.wire.command.WorkerActions;
import java.util.Set;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.jspecify.annotations.Nullable;

/** Connects a new consumer or browser of a job queue to that queue's scheduler. */
public final class ConsumerRegistrar {
  private final ActiveMQServer server;
  private final ConsumerInternals internals = new ConsumerInternals();

  public ConsumerRegistrar(ActiveMQServer server) {
    this.server = server;
  }

  /** Call once the consumer is accepted and configured, since deliveries start with this. */
  public void registerConsumer(
      JobQueue queue, ServerConsumer consumer, ServerSession session, @Nullable Filter selector)
      throws InterruptedException {
    if (consumer.isBrowseOnly()) {
      internals.replaceBrowserIterator(consumer, new JobBrowser(queue, consumer));
      return;
    }
    ConsumerKind kind = ConsumerKind.EXTERNAL;
    JobFilter filter = selector == null ? new JobFilter.All() : new JobFilter.Selector(selector);
    if (SessionClassifier.isTrusted(session)) {
      String encodedActions = session.getMetaData(WorkerActions.SESSION_METADATA_KEY);
      kind = encodedActions == null ? ConsumerKind.LEASE : ConsumerKind.WORKER;
      Set<String> actions = encodedActions == null ? null : WorkerActions.decode(encodedActions);
      if (actions != null && !actions.contains(WorkerActions.ANY_ACTION)) {
        filter = new JobFilter.Actions(actions);
      }
    }
    queue
        .getController()
        .addConsumer(
            new ArtemisConsumer(
                queue, consumer, kind, filter, internals, server.getStorageManager()));
    // A receive with a short timeout may follow, and must not miss a job behind a long backlog.
    if (selector != null && session.getRemotingConnection() instanceof CoreRemotingConnection) {
      queue.getController().awaitScan(filter);
    }
  }
}
