package io.waybill.broker.queue;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.Scheduler;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Turns the committed sends of a unique key into at most one waiting job. Such a send is recorded
 * in the ledger only here, so a duplicate leaves no trace.
 */
final class UniqueKeyResolver {
  final UniqueKeyReservations reservations = new UniqueKeyReservations();

  private final String queue;
  private final Scheduler scheduler;
  private final HoldStore store;
  private final ArtemisJournal journal;
  private final LedgerAppender ledger;

  UniqueKeyResolver(
      String queue,
      Scheduler scheduler,
      HoldStore store,
      ArtemisJournal journal,
      LedgerAppender ledger) {
    this.queue = queue;
    this.scheduler = scheduler;
    this.store = store;
    this.journal = journal;
    this.ledger = ledger;
  }

  static boolean isUnresolved(MessageReference reference) {
    return reference.getMessage().containsProperty(InternalProperties.UNRECORDED);
  }

  /** {@code sends} are in arrival order. */
  void resolveSends(List<MessageReference> sends) throws Exception {
    Map<String, List<MessageReference>> sendsByKey = new LinkedHashMap<>();
    for (MessageReference send : sends) {
      sendsByKey
          .computeIfAbsent(
              send.getMessage().getStringProperty(InternalProperties.UNIQUE_KEY),
              _ -> new ArrayList<>())
          .add(send);
    }
    Transaction transaction = journal.beginTransaction();
    List<QueuedJob> replacedJobs = new ArrayList<>();
    List<MessageReference> newReferences = new ArrayList<>();
    for (Map.Entry<String, List<MessageReference>> entry : sendsByKey.entrySet()) {
      QueuedJob waitingJob = scheduler.findUniqueJob(entry.getKey());
      MessageReference winner = selectWinner(entry.getValue(), waitingJob);
      if (winner == null) {
        continue;
      }
      JobId id;
      if (waitingJob == null) {
        id = reservations.takeJobId(entry.getKey(), entry.getValue().getFirst().getMessage());
      } else {
        id = waitingJob.id;
        store.loadJobs(List.of(waitingJob));
        journal.deleteMessage(transaction, waitingJob.getReference());
        replacedJobs.add(waitingJob);
      }
      newReferences.add(addJob(transaction, winner, id, waitingJob != null));
    }
    for (MessageReference send : sends) {
      journal.deleteMessage(transaction, send);
    }
    journal.commit(transaction, newReferences);
    replacedJobs.forEach(scheduler::discardJob);
    newReferences.forEach(reference -> scheduler.addJob(new QueuedJob(queue, reference)));
  }

  /** The send whose content the job gets, or null if the waiting job stays as it is. */
  private static @Nullable MessageReference selectWinner(
      List<MessageReference> sends, @Nullable QueuedJob waitingJob) {
    return sends.reversed().stream()
        .filter(
            send -> JobMetadata.of(send.getMessage().toCore()).headers().getDebounceMillis() > 0)
        .findFirst()
        .orElse(waitingJob == null ? sends.getFirst() : null);
  }

  private MessageReference addJob(
      Transaction transaction, MessageReference send, JobId id, boolean replaces) throws Exception {
    ICoreMessage message = journal.copyMessage(send).toCore();
    message.removeProperty(InternalProperties.UNRECORDED);
    message.removeProperty(InternalProperties.SHARED_ID);
    message.putStringProperty(InternalProperties.ID, id.toString()).reencode();
    JobMetadata job = JobMetadata.of(message);
    var submitted = new Submitted(HybridClock.nextTimestamp(), List.of(queue), job, Body.NONE);
    ledger.appendWithBodyOf(
        message, replaces ? new LedgerEvent.Replaced(submitted) : submitted, transaction);
    if (replaces) {
      journal.appendEvent(
          transaction,
          Changed.to(JobState.SCHEDULED, queue, job.forQueue(queue), null)
              .withDetails(Details.NONE.withDueAt(job.dueAt())));
    }
    return journal.addMessage(
        transaction,
        message,
        JobMetadata.readSequence(send.getMessage()),
        send.getScheduledDeliveryTime());
  }
}
