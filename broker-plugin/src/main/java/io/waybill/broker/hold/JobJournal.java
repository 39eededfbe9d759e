package io.waybill.broker.hold;

import io.waybill.wire.message.ReturnReason;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.server.MessageReference;

/**
 * The broker's journal, which keeps the jobs that are in memory durable. A method that changes it
 * commits one transaction, and returns once that is durable.
 */
public interface JobJournal {
  /** A job's message, outside the journal. A large message has its body in {@code bodyPath}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record ExportedMessage(QueuedJob job, byte[] encodedMessage, Path bodyPath) {}

  /** Returns the encoded message, once a large body is durable in {@code bodyPath}. */
  byte[] exportMessage(MessageReference reference, Path bodyPath) throws Exception;

  /** Adds the messages, each with its job's sequence, due time and delivery count. */
  List<MessageReference> importMessages(List<ExportedMessage> messages) throws Exception;

  void deleteMessages(List<MessageReference> references) throws Exception;

  /** Replaces the job's message with one that has no due time. */
  MessageReference removeDueTime(QueuedJob job, String operator) throws Exception;

  /** Moves the jobs to the returns queue, where the application chooses their transition. */
  void returnJobs(List<QueuedJob> jobs, ReturnReason reason) throws Exception;
}
