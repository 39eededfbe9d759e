package io.waybill.broker.artemis;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEventCodec;
import io.waybill.wire.message.InternalProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.jspecify.annotations.Nullable;

/** Adds events to the ledger queue; those of one transaction share a message. */
public final class LedgerAppender {
  // A transaction property index, chosen far from the broker's own.
  private static final int PENDING_EVENTS_INDEX = 0x57_42;
  private static final int MAX_MESSAGE_BYTES = 128 << 10;
  private static final Set<SimpleString> BODY_HEADERS =
      Set.of(Message.HDR_CONTENT_TYPE, Message.HDR_LARGE_BODY_SIZE, Message.HDR_LARGE_COMPRESSED);

  private final ActiveMQServer server;
  private final AddressConfigurer addressConfigurer;

  public LedgerAppender(ActiveMQServer server, AddressConfigurer addressConfigurer) {
    this.server = server;
    this.addressConfigurer = addressConfigurer;
  }

  public void appendEvent(LedgerEvent event, @Nullable Transaction transaction) throws Exception {
    if (transaction != null
        && transaction.getProperty(PENDING_EVENTS_INDEX) instanceof PendingEvents pending) {
      pending.addEvent(event, transaction);
      return;
    }
    Queue ledgerQueue = addressConfigurer.getOrCreateQueue(Addresses.LEDGER);
    if (transaction == null || ledgerQueue.getPagingStore().isPaging()) {
      server
          .getPostOffice()
          .route(
              createMessage(LedgerEventCodec.appendEvent(new Encoder(), event)),
              transaction,
              false);
      return;
    }
    var pending = new PendingEvents(ledgerQueue);
    transaction.putProperty(PENDING_EVENTS_INDEX, pending);
    transaction.addOperation(pending);
    pending.addEvent(event, transaction);
  }

  /** Appends a non-durable event, for state that a crash invalidates anyway. */
  public void appendTransient(LedgerEvent event) throws Exception {
    server
        .getPostOffice()
        .route(
            createMessage(LedgerEventCodec.appendEvent(new Encoder(), event)).setDurable(false),
            false);
  }

  /** Appends the event, with the body of {@code source} as its own. */
  public void appendWithBodyOf(ICoreMessage source, LedgerEvent event, Transaction transaction)
      throws Exception {
    if (source.isLargeMessage()
        || source.getBodyBufferSize() > BodyCodec.MAX_INLINE_BYTES
        || source.containsProperty(Message.HDR_LARGE_COMPRESSED)) {
      appendToCopy(source, event, transaction);
    } else {
      appendEvent(event.withBody(BodyCodec.readBody(source)), transaction);
    }
  }

  private void appendToCopy(Message source, LedgerEvent event, Transaction transaction)
      throws Exception {
    StorageManager storage = server.getStorageManager();
    Message copy = source.copy(storage.generateID());
    // Properties that control the job's delivery must not affect its ledger message.
    copy.getPropertyNames().stream()
        .filter(name -> !BODY_HEADERS.contains(name))
        .toList()
        .forEach(copy::removeProperty);
    copy.putBytesProperty(
        InternalProperties.EVENT, LedgerEventCodec.appendEvent(new Encoder(), event).toBytes());
    copy.setExpiration(0).setPriority((byte) 4).setAddress(Addresses.LEDGER).reencode();
    server
        .getPostOffice()
        .route(LargeServerMessageImpl.checkLargeMessage(copy, storage), transaction, false);
  }

  private Message createMessage(Encoder events) {
    var message = new CoreMessage(server.getStorageManager().generateID(), events.size() + 128);
    message.getBodyBuffer().writeBytes(events.toBytes());
    return message
        .setType(Message.BYTES_TYPE)
        .setDurable(true)
        .setPriority((byte) 4)
        .setAddress(Addresses.LEDGER);
  }

  /**
   * A transaction's pending events. It stores its messages itself, as the post office would,
   * because a committing transaction accepts no further operations.
   */
  private final class PendingEvents extends TransactionOperationAbstract {
    private final Queue ledgerQueue;

    // The monitor orders appends with the completion callbacks, which run on a journal thread.
    @GuardedBy("this")
    private final List<MessageReference> storedReferences = new ArrayList<>(1);

    @GuardedBy("this")
    private @Nullable Encoder events;

    PendingEvents(Queue ledgerQueue) {
      this.ledgerQueue = ledgerQueue;
    }

    synchronized void addEvent(LedgerEvent event, Transaction transaction) throws Exception {
      events = LedgerEventCodec.appendEvent(events == null ? new Encoder() : events, event);
      if (events.size() > MAX_MESSAGE_BYTES) {
        storeEvents(transaction);
      }
    }

    private synchronized void storeEvents(Transaction transaction) throws Exception {
      if (events == null) {
        return;
      }
      Message message = createMessage(events);
      events = null;
      message.setOwner(ledgerQueue.getPagingStore());
      MessageReference reference = MessageReference.Factory.createReference(message, ledgerQueue);
      ledgerQueue.refUp(reference);
      ledgerQueue.durableUp(message);
      storedReferences.add(reference);
      StorageManager storage = server.getStorageManager();
      storage.storeMessageTransactional(transaction.getID(), message);
      storage.storeReferenceTransactional(
          transaction.getID(), ledgerQueue.getID(), message.getMessageID());
      transaction.setContainsPersistent();
    }

    @Override
    public void beforePrepare(Transaction transaction) throws Exception {
      storeEvents(transaction);
    }

    @Override
    public void beforeCommit(Transaction transaction) throws Exception {
      storeEvents(transaction);
    }

    @Override
    public synchronized void afterCommit(Transaction transaction) {
      storedReferences.forEach(reference -> ledgerQueue.addTail(reference, false));
    }

    @Override
    public synchronized void afterRollback(Transaction transaction) {
      for (MessageReference reference : storedReferences) {
        ledgerQueue.refDown(reference);
        ledgerQueue.durableDown(reference.getMessage());
      }
    }
  }
}
