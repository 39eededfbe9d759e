package io.waybill.broker.delivery;

import io.waybill.wire.address.Addresses;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionQueueQueryResponseMessage_V3;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Disables prefetch on job queues for core clients with the default {@code consumerWindowSize},
 * which adopt the broker's value. The equivalent address setting would also apply to a topic's live
 * subscribers.
 */
public final class ZeroWindowInterceptor implements Interceptor {
  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (packet instanceof SessionQueueQueryResponseMessage_V3 queue
        && queue.isExists()
        && queue.isDurable()
        && Addresses.isJobAddress(queue.getAddress().toString())) {
      queue.setDefaultConsumerWindowSize(0);
    }
    return true;
  }
}
