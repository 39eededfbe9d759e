package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.broker.hold.JobJournal;
import io.waybill.broker.hold.JobJournal.ExportedMessage;
import io.waybill.broker.hold.MessageCodec;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.ReturnReason;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.impl.MessageReferenceImpl;

/** A journal in memory, which can crash just before or just after any of its transactions. */
final class FakeJournal implements JobJournal {
  static final class CrashException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  final Set<MessageReference> references = new LinkedHashSet<>();
  final List<Map.Entry<JobId, ReturnReason>> returnedJobs = new ArrayList<>();
  int importCount;
  int stepsUntilCrash = Integer.MAX_VALUE;

  private long lastMessageId;

  MessageReference addMessage(Message message, long dueAt) {
    var reference = new MessageReferenceImpl(message.setMessageID(++lastMessageId), null);
    reference.setScheduledDeliveryTime(dueAt);
    references.add(reference);
    return reference;
  }

  private void commit(Runnable transaction) {
    countStep();
    transaction.run();
    countStep();
  }

  private void countStep() {
    if (stepsUntilCrash-- == 0) {
      throw new CrashException();
    }
  }

  private MessageReference addCopy(QueuedJob job, byte[] encodedMessage, long dueAt) {
    Message copy = MessageCodec.decodeMessage(encodedMessage);
    MessageReference reference =
        addMessage(copy.putLongProperty(InternalProperties.SEQUENCE, job.sequence), dueAt);
    reference.setDeliveryCount(job.deliveryCount);
    return reference;
  }

  private void deleteMessage(MessageReference reference) {
    if (!references.remove(reference)) {
      throw new AssertionError("Deleted twice: " + reference.getMessage());
    }
  }

  @Override
  public byte[] exportMessage(MessageReference reference, Path bodyPath) {
    return MessageCodec.encodeMessage(reference.getMessage());
  }

  @Override
  public List<MessageReference> importMessages(List<ExportedMessage> messages) {
    importCount++;
    List<MessageReference> imported = new ArrayList<>();
    commit(() ->
        messages.forEach(message ->
            imported.add(addCopy(message.job(), message.encodedMessage(), message.job().dueAt))));
    return imported;
  }

  @Override
  public void deleteMessages(List<MessageReference> deleted) {
    commit(() -> deleted.forEach(this::deleteMessage));
  }

  @Override
  public MessageReference removeDueTime(QueuedJob job, String operator) {
    List<MessageReference> replacement = new ArrayList<>();
    commit(() -> {
      deleteMessage(job.getReference());
      replacement.add(addCopy(job, MessageCodec.encodeMessage(job.getReference().getMessage()), 0));
    });
    return replacement.getFirst();
  }

  @Override
  public void returnJobs(List<QueuedJob> jobs, ReturnReason reason) {
    commit(() ->
        jobs.forEach(job -> {
          deleteMessage(job.getReference());
          returnedJobs.add(Map.entry(job.id, reason));
        }));
  }
}
