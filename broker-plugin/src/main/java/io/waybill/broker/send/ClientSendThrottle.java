package io.waybill.broker.send;

import io.waybill.broker.artemis.SessionChannel;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.throttle.SendIntervals;
import io.waybill.wire.throttle.SendPacer;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionRequestProducerCreditsMessage;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Slows the JMS and STOMP clients that send to a throttled address, without blocking a thread. A
 * core client waits for producer credits, which affects no other address or session. STOMP has no
 * flow control, so its socket is not read.
 */
public final class ClientSendThrottle implements Interceptor {
  private final ActiveMQServer server;
  private final SendPacer pacer = new SendPacer(TimeSource.SYSTEM);

  public ClientSendThrottle(ActiveMQServer server) {
    this.server = server;
  }

  /** Applies a message to {@link Addresses#THROTTLE}. */
  public void applyIntervals(Message message) {
    pacer.setIntervals(
        SendIntervals.readFrom(new Decoder(BodyCodec.readBody(message.toCore()).bytes())));
  }

  /** The nodes pace their own sends, before they take a session. */
  public void recordSend(ServerSession session, String address) {
    if (pacer.getThrottledQueues().isEmpty() || SessionClassifier.isTrusted(session)) {
      return;
    }
    SendPacer.Reservation reservation = pacer.reserveSend(address, 1);
    if (reservation != null
        && reservation.getPollDelayNanos() > 0
        && session.getRemotingConnection() instanceof StompConnection connection
        && connection.getTransportConnection() instanceof NettyConnection transport) {
      StompReadThrottle.pauseReading(connection, transport.getChannel(), reservation);
    }
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (!(packet instanceof SessionRequestProducerCreditsMessage request)) {
      return true;
    }
    SendPacer.Reservation reservation =
        pacer.reserveSend(Addresses.removeClientPrefix(String.valueOf(request.getAddress())), 0);
    SessionChannel channel =
        reservation == null ? null : SessionChannel.findClientChannel(packet, connection);
    if (reservation == null || channel == null) {
      return true;
    }
    grantCreditsWhenDue(request, channel, reservation);
    return false;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The handler reports its own errors.
  private void grantCreditsWhenDue(
      Packet request, SessionChannel channel, SendPacer.Reservation reservation) {
    long delayNanos = reservation.getPollDelayNanos();
    if (delayNanos == 0) {
      channel.handler().handlePacket(request);
    } else {
      server
          .getScheduledPool()
          .schedule(
              () -> grantCreditsWhenDue(request, channel, reservation),
              delayNanos,
              TimeUnit.NANOSECONDS);
    }
  }
}
