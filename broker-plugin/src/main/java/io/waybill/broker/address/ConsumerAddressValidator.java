package io.waybill.broker.address;

import io.waybill.WaybillException;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.ActiveMQNonExistentQueueException;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;

/**
 * Disconnects the consumers that were opened on a bare name, such as {@code orders}, before the
 * queue of that name existed. They passed as readers of a reply queue, and would never get a job.
 */
public record ConsumerAddressValidator(ActiveMQServer server, AddressValidator validator) {
  /** Runs on another thread, because the broker adds an address under its routing lock. */
  public void disconnectConsumers(String addedAddress) {
    long addedAtMillis = System.currentTimeMillis();
    server
        .getThreadPool()
        .execute(() -> {
          for (ServerSession session : server.getSessions()) {
            for (ServerConsumer consumer : session.getServerConsumers()) {
              if (consumer.getCreationTime() <= addedAtMillis
                  && !SessionClassifier.isTrusted(session)) {
                disconnectIfMisaddressed(
                    session, consumer.getQueueAddress().toString(), addedAddress);
              }
            }
          }
        });
  }

  private void disconnectIfMisaddressed(
      ServerSession session, String address, String addedAddress) {
    if (Addresses.isJobAddress(address)
        || !validator.suggestAddress(session, address).equals(Optional.of(addedAddress))) {
      return;
    }
    try {
      validator.validateAddress(session, address);
    } catch (WaybillException e) {
      // A client learns of a failed connection, but not of a consumer that was closed for it.
      session
          .getRemotingConnection()
          .fail(new ActiveMQNonExistentQueueException(BrokerErrorCodec.encodeError(e)));
    }
  }
}
