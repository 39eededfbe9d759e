package io.waybill.server.job.control;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.FailureHandler;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.JobValidator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Set;

/** Sends a copy of a job with a different body, as a child of the original. */
@ApplicationScoped
public class JobResender {
  private static final Set<String> ORIGINAL_ONLY_PROPERTIES =
      Set.of(
          Property.IDEMPOTENCY_KEY,
          Property.UNIQUE_KEY,
          Property.DEBOUNCE,
          Property.JOB_GROUP,
          Property.SEAL_JOB_GROUP,
          InternalProperties.AWAIT,
          InternalProperties.PUBLICATION);

  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject QueueRegistry queueRegistry;
  @Inject BrokerClient brokerClient;
  @Inject AuditLogger auditLogger;

  public JobId resendJob(JobId id, Body body, Caller caller) {
    JobValidator.checkSize(body);
    JobRow row =
        authorizedJobReader.requireReadable(authorizedJobReader.getJob(id, caller), caller);
    JobMetadata original = row.toMetadata(row.getRun());
    caller.requireSend(row.getQueue(), original.action(), original.headers().values());
    for (FailureHandler handler : FailureHandlers.readHandlers(original.headers().values())) {
      caller.requireSend(handler.queue(), handler.action(), handler.headers().values());
    }
    String queue = queueRegistry.getQueue(row.getQueue()).name();
    var values = new HashMap<>(original.headers().values());
    values.keySet().removeAll(ORIGINAL_ONLY_PROPERTIES);
    values.put(InternalProperties.PARENT, id.toString());
    if (!canKeepReplyAddress(caller, row)) {
      values.remove(Headers.REPLY_TO);
    }
    var copy =
        new JobMetadata(
            JobIdGenerator.nextId(),
            original.action(),
            caller.getSubmitterId(),
            JobMetadata.NEW,
            1,
            0,
            new Headers(original.headers().priority(), 0, null, values));
    auditLogger.runAudited(
        caller,
        "resend-job",
        id.toString(),
        queue,
        () ->
            brokerClient.commit(
                new BrokerTransaction().addMessage(Addresses.ofQueue(queue), copy, body)));
    return copy.forQueue(queue).id();
  }

  /** Whether a copy may keep the reply address, which was authorized for the original's sender. */
  private static boolean canKeepReplyAddress(Caller caller, JobRow row) {
    String replyTo = row.getDecodedHeaders().getReplyTo();
    return caller.isAdministrator()
        || (replyTo != null
            && row.isOwnedBy(caller)
            && !Addresses.isJobAddress(Addresses.ofReplyTo(replyTo)));
  }
}
