package io.waybill.server.job.signal;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ChunkHandler;
import io.waybill.engine.client.ChunkHandler.Item;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.time.TimeSource;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.security.account.SubmitterResolver;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.AuditEvent;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Accepts or rejects the signals of JMS and STOMP clients. The broker cannot read the history, so
 * the answer is a reply, if the client asks for one, and an audit entry.
 */
@ApplicationScoped
public class SignalHandler {
  @Inject BrokerClient brokerClient;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;
  @Inject FlushingJobReader flushingJobReader;
  @Inject SubmitterResolver submitterResolver;
  @Inject SignalSender signalSender;
  @Inject TimeSource clock;

  public ConsumerLoop start() {
    return new ConsumerLoop(
        brokerClient,
        Addresses.SIGNALS,
        () -> new ChunkHandler(Addresses.RETURNS, this::processItems));
  }

  private BrokerTransaction processItems(List<Item> items) {
    ledgerBarrier.flushOrThrow(FlushScope.UNDEFERRED);
    var transaction = new BrokerTransaction();
    items.forEach(item -> transaction.addAll(processItem(item)));
    return transaction;
  }

  private BrokerTransaction processItem(Item item) {
    JobMetadata message = JobMetadata.of(item.message());
    JobId id = JobId.parse(item.message().getStringProperty(InternalProperties.SIGNAL_TO));
    String name = item.message().getStringProperty(Property.SIGNAL);
    String sender = SubmitterIds.getName(message.submitter());
    var transaction = new BrokerTransaction();
    AuditEvent auditEvent = AuditEvent.create(sender, "signal-job", id.toString(), name);
    String error = null;
    try {
      Caller caller =
          submitterResolver
              .findCaller(message.submitter())
              .orElseThrow(() -> WaybillException.forbidden("The user %s was deleted", sender));
      signalSender.checkSignal(id, findJob(id), caller);
      transaction.addAll(SignalSender.createSignal(id, name, item.body(), caller));
    } catch (WaybillException e) {
      if (e.reason() == WaybillException.Reason.UNAVAILABLE) {
        throw e;
      }
      error = String.valueOf(e.getMessage());
      auditEvent = auditEvent.withRejectionReason(error);
    }
    var transitions =
        new JobTransitions(Addresses.SIGNALS, QueueSettings.DEFAULTS, message, Body.NONE, clock);
    return transaction
        .addAll(AuditLogger.createSend(auditEvent))
        .addAll(
            transitions.createReply(
                error == null ? JobState.SUCCEEDED : JobState.FAILED, Body.NONE, error, false));
  }

  /** Only a rejection waits for the job's deferred events. */
  private @Nullable JobRow findJob(JobId id) {
    return jobRepository
        .find(id)
        .filter(row -> !row.getJobState().isFinished())
        .or(() -> flushingJobReader.findJob(id))
        .orElse(null);
  }
}
