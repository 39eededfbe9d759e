package io.waybill.broker.queue;

import io.waybill.JobState;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.hold.JobJournal;
import io.waybill.broker.hold.JobJournal.ExportedMessage;
import io.waybill.broker.hold.MessageCodec;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.ReturnReason;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;

/** Adds and deletes the messages of one job queue, bypassing routing and paging. */
final class ArtemisJournal implements JobJournal {
  private static final int COPY_BUFFER_BYTES = 256 << 10;

  private final JobQueue queue;
  private final ActiveMQServer server;
  private final StorageManager storage;
  private final LedgerAppender ledger;

  ArtemisJournal(JobQueue queue, ActiveMQServer server, LedgerAppender ledger) {
    this.queue = queue;
    this.server = server;
    this.storage = server.getStorageManager();
    this.ledger = ledger;
  }

  @Override
  public byte[] exportMessage(MessageReference reference, Path bodyPath) throws Exception {
    Message message = reference.getMessage();
    if (message.isLargeMessage()) {
      Path source =
          storage.createFileForLargeMessage(message.getMessageID(), true).getJavaFile().toPath();
      Files.copy(source, bodyPath, StandardCopyOption.REPLACE_EXISTING);
      try (FileChannel channel = FileChannel.open(bodyPath, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
    return MessageCodec.encodeMessage(message);
  }

  @Override
  public List<MessageReference> importMessages(List<ExportedMessage> messages) throws Exception {
    Transaction transaction = beginTransaction();
    List<MessageReference> references = new ArrayList<>(messages.size());
    for (ExportedMessage exported : messages) {
      references.add(addJobMessage(transaction, exported.job(), decodeMessage(exported)));
    }
    commit(transaction, references);
    return references;
  }

  /** Returns a new message. A large one has a file, which the caller must store or delete. */
  Message decodeMessage(ExportedMessage exported) throws Exception {
    long messageId = storage.generateID();
    Message message = MessageCodec.decodeMessage(exported.encodedMessage());
    if (!MessageCodec.isLarge(exported.encodedMessage())) {
      return message.setMessageID(messageId);
    }
    LargeServerMessage largeMessage = storage.createCoreLargeMessage(messageId, message);
    try (InputStream body = Files.newInputStream(exported.bodyPath())) {
      for (byte[] part = body.readNBytes(COPY_BUFFER_BYTES);
          part.length > 0;
          part = body.readNBytes(COPY_BUFFER_BYTES)) {
        largeMessage.addBytes(part);
      }
    } finally {
      largeMessage.releaseResources(true, true);
    }
    return largeMessage.toMessage();
  }

  @Override
  public void deleteMessages(List<MessageReference> references) throws Exception {
    Transaction transaction = beginTransaction();
    for (MessageReference reference : references) {
      deleteMessage(transaction, reference);
    }
    commit(transaction, List.of());
  }

  @Override
  public MessageReference removeDueTime(QueuedJob job, String operator) throws Exception {
    Transaction transaction = beginTransaction();
    Message copy = copyMessage(job.getReference());
    JobMetadata metadata = JobMetadata.ofQueuedMessage(queue.getJobQueueName(), copy.toCore());
    // The event must be later than those of the node that scheduled the job.
    if (copy.getObjectProperty(InternalProperties.CLOCK) instanceof Long senderTime) {
      HybridClock.advanceTo(senderTime);
    }
    appendEvent(
        transaction,
        Changed.to(JobState.WAITING, queue.getJobQueueName(), metadata, null)
            .withDetails(
                Details.NONE
                    .withDueAt(System.currentTimeMillis())
                    .withLogLine("Made due by " + operator)));
    MessageReference replacement = addMessage(transaction, copy, job.sequence, 0);
    replacement.setDeliveryCount(job.deliveryCount);
    deleteMessage(transaction, job.getReference());
    commit(transaction, List.of(replacement));
    return replacement;
  }

  /** Replaces paged messages, which would keep their address paging and store no delivery count. */
  List<MessageReference> moveFromPages(List<MessageReference> pagedReferences) throws Exception {
    Transaction transaction = beginTransaction();
    List<MessageReference> references = new ArrayList<>(pagedReferences.size());
    for (MessageReference paged : pagedReferences) {
      references.add(
          addMessage(
              transaction,
              copyMessage(paged),
              JobMetadata.readSequence(paged.getMessage()),
              paged.getScheduledDeliveryTime()));
      deleteMessage(transaction, paged);
    }
    commit(transaction, references);
    return references;
  }

  @Override
  public void returnJobs(List<QueuedJob> jobs, ReturnReason reason) throws Exception {
    Transaction transaction = beginTransaction();
    for (QueuedJob job : jobs) {
      returnMessage(transaction, job.getReference(), reason);
    }
    commit(transaction, List.of());
  }

  /** For a reference that no consumer has. */
  void returnMessage(Transaction transaction, MessageReference reference, ReturnReason reason)
      throws Exception {
    Message copy = copyMessage(reference);
    copy.referenceOriginalMessage(reference.getMessage(), queue.getName());
    copy.setScheduledDeliveryTime(reference.getScheduledDeliveryTime());
    copy.putStringProperty(InternalProperties.RETURNED, reason.name());
    if (reason == ReturnReason.RECALLED) {
      copy.putIntProperty(
          InternalProperties.ATTEMPT, JobMetadata.readAttempt(copy) + reference.getDeliveryCount());
    }
    copy.setAddress(Addresses.RETURNS).setRoutingType(null).reencode();
    server
        .getPostOffice()
        .route(LargeServerMessageImpl.checkLargeMessage(copy, storage), transaction, false);
    deleteMessage(transaction, reference);
  }

  Transaction beginTransaction() {
    return new TransactionImpl(storage);
  }

  Message copyMessage(MessageReference reference) {
    return reference.getMessage().copy(storage.generateID());
  }

  private MessageReference addJobMessage(Transaction transaction, QueuedJob job, Message message)
      throws Exception {
    MessageReference reference = addMessage(transaction, message, job.sequence, job.dueAt);
    reference.setDeliveryCount(job.deliveryCount);
    return reference;
  }

  /** Stores a new message. The caller must pass the reference on once the transaction commits. */
  MessageReference addMessage(Transaction transaction, Message message, long sequence, long dueAt)
      throws Exception {
    message.putLongProperty(InternalProperties.SEQUENCE, sequence);
    message.setScheduledDeliveryTime(dueAt).reencode();
    Message stored = LargeServerMessageImpl.checkLargeMessage(message, storage);
    stored.setOwner(queue.getPagingStore());
    MessageReference reference = MessageReference.Factory.createReference(stored, queue);
    reference.setScheduledDeliveryTime(dueAt);
    queue.refUp(reference);
    PostOfficeImpl.storeDurableReference(storage, stored, transaction, queue, false);
    return reference;
  }

  void deleteMessage(Transaction transaction, MessageReference reference) throws Exception {
    queue.acknowledge(transaction, reference, AckReason.REPLACED, null, false);
  }

  void appendEvent(Transaction transaction, LedgerEvent event) throws Exception {
    ledger.appendEvent(event, transaction);
  }

  /** Returns once the transaction, and the delivery counts of the new references, are durable. */
  void commit(Transaction transaction, List<MessageReference> newReferences) throws Exception {
    transaction.commit();
    for (MessageReference reference : newReferences) {
      storage.updateDeliveryCount(reference);
    }
    storage.waitOnOperations();
  }
}
