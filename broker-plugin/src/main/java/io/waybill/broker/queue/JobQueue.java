package io.waybill.broker.queue;

import io.waybill.QueueSettings;
import io.waybill.broker.queue.QueueInbox.EventType;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.ReturnReason;
import java.time.Duration;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.paging.cursor.PageSubscription;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Consumer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.server.impl.QueueImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.actors.ArtemisExecutor;
import org.jspecify.annotations.Nullable;

/**
 * An Artemis queue whose waiting messages belong to a scheduler. It overrides each method by which
 * a message enters the superclass's list, so that list stays empty and its delivery loop never
 * runs. Routing, the journal, transactions and consumers are Artemis's own.
 */
public final class JobQueue extends QueueImpl {
  /** The next attempt of an acknowledged job, stored in the acknowledgement's transaction. */
  private record Successor(MessageReference reference) {}

  private final String jobQueueName;
  private final ArtemisExecutor executor;
  private final StorageManager storage;
  private final ArtemisJournal journal;
  private final QueueController controller;

  JobQueue(
      QueueConfiguration configuration,
      @Nullable Filter filter,
      PageSubscription pages,
      ArtemisExecutor executor,
      ActiveMQServer server,
      JobQueueFactory factory) {
    super(
        configuration,
        filter,
        pages.getPagingStore(),
        pages,
        server.getScheduledPool(),
        server.getPostOffice(),
        server.getStorageManager(),
        server.getAddressSettingsRepository(),
        executor,
        server,
        factory);
    this.executor = executor;
    jobQueueName = Addresses.toQueueName(getAddress().toString(), getName().toString());
    storage = server.getStorageManager();
    journal = new ArtemisJournal(this, server, factory.ledger);
    controller = new QueueController(this, journal, server, factory);
  }

  /** The name of the queue or subscription in Waybill. */
  public String getJobQueueName() {
    return jobQueueName;
  }

  public QueueController getController() {
    return controller;
  }

  public QueueSettings getSettings() {
    return controller.getSettings();
  }

  QueueDirectory getDirectory() {
    return controller.directory;
  }

  // The superclass changes its executor while it pages, and the scheduler needs a single one.
  @Override
  public ArtemisExecutor getExecutor() {
    return executor;
  }

  @Override
  public void deliverAsync() {
    controller.requestPass();
  }

  @Override
  public void forceDelivery() {
    controller.requestPass();
  }

  @Override
  public void expireReferences(@Nullable Runnable done) {
    if (done != null) {
      done.run();
    }
  }

  @Override
  public synchronized void reload(MessageReference reference) {
    if (getRoutingType() == RoutingType.MULTICAST) {
      // PostOfficeJournalLoader passes each due time through the message, which subscriptions
      // share.
      reference.getMessage().setScheduledDeliveryTime(0L);
    }
    incrementMesssagesAdded();
    controller.addLoadedJob(reference);
  }

  /** The broker calls this as it loads a prepared transaction that acknowledges the message. */
  @Override
  public synchronized @Nullable MessageReference removeReferenceWithID(long messageId) {
    return controller.markInDoubt(messageId);
  }

  @Override
  public void addTail(MessageReference reference, boolean direct) {
    incrementMesssagesAdded();
    controller.addEvent(EventType.ARRIVED, reference);
  }

  @Override
  public void addSorted(MessageReference reference, boolean scheduling) {
    reference.setInDelivery(false);
    controller.addEvent(EventType.REQUEUED, reference);
  }

  @Override
  public void addSorted(List<MessageReference> references, boolean scheduling) {
    // A rollback lists the newest delivery first, and a consumer must not get that one first.
    references.reversed().forEach(reference -> addSorted(reference, scheduling));
  }

  @Override
  public void addHead(MessageReference reference, boolean scheduling) {
    addSorted(reference, scheduling);
  }

  @Override
  public void addHead(List<MessageReference> references, boolean scheduling) {
    addSorted(references, scheduling);
  }

  @Override
  public synchronized void cancel(MessageReference reference, long timeBase) throws Exception {
    if (checkRedelivery(reference, timeBase, false).getA()) {
      addSorted(reference, false);
    }
  }

  /** Returns whether the reference is requeued, and whether it was dead-lettered instead. */
  @Override
  public Pair<Boolean, Boolean> checkRedelivery(
      MessageReference reference, long timeBase, boolean ignoreRedeliveryDelay) throws Exception {
    decDelivering(reference);
    MessageReference rolledBackRetry = takeSuccessor(reference);
    if (rolledBackRetry != null) {
      refDown(rolledBackRetry);
      durableDown(rolledBackRetry.getMessage());
    }
    QueueSettings settings = getSettings();
    ReturnReason returnReason = RedeliveryPolicy.findReturnReason(reference, settings);
    if (returnReason != null) {
      Transaction transaction = journal.beginTransaction();
      journal.returnMessage(transaction, reference, returnReason);
      transaction.commit();
      controller.addEvent(EventType.COMPLETED, reference);
      return new Pair<>(false, true);
    }
    storage.updateDeliveryCount(reference);
    if (!ignoreRedeliveryDelay && reference.getDeliveryCount() > 0) {
      Duration delay = settings.retryDelayAfter(RedeliveryPolicy.getAttemptNumber(reference));
      reference.setScheduledDeliveryTime(timeBase + delay.toMillis());
      storage.updateScheduledDeliveryTime(reference);
    }
    return new Pair<>(true, false);
  }

  /** Queues the job's next attempt when {@code transaction} acknowledges {@code reference}. */
  public void addRetry(Transaction transaction, MessageReference reference, long dueAt)
      throws Exception {
    Message retry = journal.copyMessage(reference);
    retry
        .putIntProperty(
            InternalProperties.ATTEMPT, RedeliveryPolicy.getAttemptNumber(reference) + 1)
        .putBooleanProperty(InternalProperties.RESUMED, true);
    reference.setProtocolData(
        Successor.class,
        new Successor(journal.addMessage(transaction, retry, retry.getMessageID(), dueAt)));
  }

  private static @Nullable MessageReference takeSuccessor(MessageReference reference) {
    Successor successor = reference.getProtocolData(Successor.class);
    if (successor == null) {
      return null;
    }
    reference.setProtocolData(Successor.class, null);
    return successor.reference;
  }

  @Override
  public void postAcknowledge(MessageReference reference, AckReason reason, boolean delivering) {
    super.postAcknowledge(reference, reason, delivering);
    if (reason != AckReason.REPLACED) {
      // The retry arrives first, so that the next job of its order key cannot start in between.
      MessageReference successor = takeSuccessor(reference);
      if (successor != null) {
        addTail(successor, false);
      }
      controller.addEvent(EventType.COMPLETED, reference);
    }
  }

  @Override
  public void removeConsumer(Consumer consumer) {
    super.removeConsumer(consumer);
    controller.removeConsumer(consumer);
  }

  @Override
  public long getMessageCount() {
    return super.getMessageCount() + controller.getWaitingCount();
  }

  @Override
  public long getDurableMessageCount() {
    return super.getDurableMessageCount() + controller.getWaitingCount();
  }

  @Override
  public void deleteQueue(boolean removeConsumers) throws Exception {
    controller.deleteQueue();
    super.deleteQueue(removeConsumers);
  }
}
