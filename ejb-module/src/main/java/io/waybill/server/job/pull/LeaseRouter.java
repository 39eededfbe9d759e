package io.waybill.server.job.pull;

import io.waybill.Body;
import io.waybill.JobRecord.Progress;
import io.waybill.Lease;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes a client's lease operation to the node that granted the lease, whichever node received it.
 */
@ApplicationScoped
public class LeaseRouter {

  private interface LeaseOperation {
    boolean execute(Lease lease, Caller caller, Decoder arguments);
  }

  @Inject BrokerClient brokerClient;
  @Inject LeaseRegistry leaseRegistry;

  /** Registers the peer request handlers for the leases that this node grants. */
  public void registerHandlers() {
    registerHandler(
        PeerSubject.RENEW_LEASE,
        (lease, caller, in) ->
            leaseRegistry.renewLease(
                lease, in.readOptional(() -> new Progress(in.readInt(), in.readString())), caller));
    registerHandler(
        PeerSubject.COMPLETE_LEASE,
        (lease, caller, in) -> {
          leaseRegistry.completeJob(lease, in.readBody(), caller);
          return true;
        });
    registerHandler(
        PeerSubject.FAIL_LEASE,
        (lease, caller, in) -> {
          leaseRegistry.failJob(lease, in.readString(), caller);
          return true;
        });
  }

  /** Returns false if the job should stop because it was cancelled. */
  public boolean renewLease(Lease lease, @Nullable Progress progress, Caller caller) {
    if (progress != null) {
      requireLocalInTransaction(lease);
    }
    return forwardToOwner(
            PeerSubject.RENEW_LEASE,
            lease,
            caller,
            out ->
                out.writeOptional(
                    progress,
                    reported -> out.writeInt(reported.percent()).writeString(reported.status())))
        .orElseGet(() -> leaseRegistry.renewLease(lease, progress, caller));
  }

  public void completeJob(Lease lease, Body result, Caller caller) {
    requireLocalInTransaction(lease);
    if (forwardToOwner(PeerSubject.COMPLETE_LEASE, lease, caller, out -> out.writeBody(result))
        .isEmpty()) {
      leaseRegistry.completeJob(lease, result, caller);
    }
  }

  public void failJob(Lease lease, String error, Caller caller) {
    requireLocalInTransaction(lease);
    if (forwardToOwner(PeerSubject.FAIL_LEASE, lease, caller, out -> out.writeString(error))
        .isEmpty()) {
      leaseRegistry.failJob(lease, error, caller);
    }
  }

  private void requireLocalInTransaction(Lease lease) {
    if (mayBeRemote(lease) && brokerClient.isInTransaction()) {
      throw WaybillException.conflict(
          "The lease has ended, or is another node's; inside a transaction only that node can complete it, fail it or record its progress");
    }
  }

  private boolean mayBeRemote(Lease lease) {
    return brokerClient.isShared() && !leaseRegistry.ownsLease(lease);
  }

  /** Returns the owning node's response, or empty if no other node owns the lease. */
  private Optional<Boolean> forwardToOwner(
      PeerSubject subject, Lease lease, Caller caller, Consumer<Encoder> arguments) {
    if (!mayBeRemote(lease)) {
      return Optional.empty();
    }
    caller.requireRightOnAny(Right.CONSUME);
    var request =
        new Encoder()
            .writeString(lease.token())
            .writeString(caller.name())
            .writeBoolean(caller.isApplication());
    arguments.accept(request);
    return brokerClient.getMessenger().requestAll(subject, request).stream()
        .map(Decoder::readBoolean)
        .findFirst();
  }

  private void registerHandler(PeerSubject subject, LeaseOperation operation) {
    brokerClient
        .getMessenger()
        .addRequestHandler(
            subject,
            in -> {
              var lease = new Lease(in.readString());
              var caller = new Caller(in.readString(), in.readBoolean());
              return leaseRegistry.ownsLease(lease)
                  ? new Encoder().writeBoolean(operation.execute(lease, caller, in))
                  : new Encoder();
            });
  }
}
