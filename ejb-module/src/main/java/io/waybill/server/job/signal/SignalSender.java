package io.waybill.server.job.signal;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.JobErrors;
import io.waybill.internal.step.StepRules;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent.Signalled;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobValidator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Authorizes a signal, and records it as a ledger event. */
@ApplicationScoped
public class SignalSender {
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject WorkflowRepository workflowRepository;
  @Inject BrokerClient brokerClient;
  @Inject AuditLogger auditLogger;

  /** Joins the caller's transaction, which may be the one that sends the job. */
  public void sendSignal(JobId id, String name, Body body, Caller caller) {
    BrokerTransaction signal = createSignal(id, name, body, caller);
    JobRow row = authorizedJobReader.findJob(id, caller).orElse(null);
    if (row != null || !brokerClient.isSentInCallerTransaction(id)) {
      checkSignal(id, row, caller);
    }
    if (!caller.isApplication()) {
      auditLogger.runAudited(
          caller,
          "signal-job",
          id.toString(),
          name,
          () -> brokerClient.commitInCallerTransaction(signal));
    } else {
      brokerClient.commitInCallerTransaction(signal);
    }
  }

  static BrokerTransaction createSignal(JobId id, String name, Body body, Caller caller) {
    String validName = StepRules.requireValidName(name);
    StepRules.checkSize(body.size());
    JobValidator.checkContentType(body.contentType());
    // The caller may close the body before its transaction commits.
    return new BrokerTransaction()
        .addEvent(
            new Signalled(
                HybridClock.nextTimestamp(),
                id,
                validName,
                caller.getSubmitterId(),
                StepRules.copyToMemory(body)));
  }

  /** A signal is input to the job, so it requires the right to send to its queue or operate it. */
  void checkSignal(JobId id, @Nullable JobRow row, Caller caller) {
    if (row == null || !row.isVisibleTo(caller)) {
      throw JobErrors.createNotFoundException(id);
    }
    if (!caller.hasRight(Right.OPERATE, row.getQueue())) {
      caller.requireRight(Right.SEND, row.getQueue());
    }
    StepRules.checkAcceptsSignal(id, row.getJobState(), workflowRepository.countSignals(id));
  }
}
