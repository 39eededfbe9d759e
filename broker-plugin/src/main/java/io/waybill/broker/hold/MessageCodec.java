package io.waybill.broker.hold;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;

/** A message in the hold file, in Artemis's own encoding. A large message has only its headers. */
public final class MessageCodec {
  private static final int HEADER_BUFFER_BYTES = 512;

  private MessageCodec() {}

  public static byte[] encodeMessage(Message message) {
    Message source = message;
    if (message.isLargeMessage()) {
      var headers = new CoreMessage(message.getMessageID(), HEADER_BUFFER_BYTES);
      headers.moveHeadersAndProperties(message);
      source = headers;
    }
    ByteBuf out =
        Unpooled.buffer(1 + source.getEncodeSize()).writeBoolean(message.isLargeMessage());
    source.sendBuffer(out, 0);
    return ByteBufUtil.getBytes(out);
  }

  public static boolean isLarge(byte[] encodedMessage) {
    return encodedMessage[0] != 0;
  }

  public static CoreMessage decodeMessage(byte[] encodedMessage) {
    var message = new CoreMessage();
    // The copy has room for the properties that an import adds.
    message.receiveBuffer(
        Unpooled.buffer(encodedMessage.length + 64)
            .writeBytes(encodedMessage, 1, encodedMessage.length - 1));
    return message;
  }
}
