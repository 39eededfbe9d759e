package io.waybill.wire.command;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;

/**
 * An external client's connection to the broker.
 *
 * @param remoteAddress empty for an application in the broker's server
 * @param clientId the JMS client ID or STOMP {@code client-id}, or an empty string
 * @param connectedAt in epoch milliseconds
 * @param consumedQueues the Waybill queues, subscriptions and topics that it consumes from
 */
public record ClientConnectionInfo(
    String userName,
    String protocol,
    String remoteAddress,
    String clientId,
    long connectedAt,
    List<String> consumedQueues) {
  /** The maximum number of clients that the broker lists. */
  public static final int MAX_LISTED = 1000;

  public static byte[] encode(List<ClientConnectionInfo> clients) {
    var out = new Encoder();
    out.writeList(
        clients,
        client ->
            out.writeString(client.userName)
                .writeString(client.protocol)
                .writeString(client.remoteAddress)
                .writeString(client.clientId)
                .writeLong(client.connectedAt)
                .writeList(client.consumedQueues, out::writeString));
    return out.toBytes();
  }

  public static List<ClientConnectionInfo> decode(byte[] bytes) {
    var in = new Decoder(bytes);
    return in.readList(() ->
        new ClientConnectionInfo(
            in.readString(),
            in.readString(),
            in.readString(),
            in.readString(),
            in.readLong(),
            in.readList(in::readString)));
  }
}
