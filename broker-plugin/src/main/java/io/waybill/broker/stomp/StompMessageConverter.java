package io.waybill.broker.stomp;

import io.waybill.Body;
import io.waybill.broker.artemis.ForwardingSessionCallback;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.InternalProperties;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.LargeBodyReader;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.protocol.SessionCallback;

/**
 * Converts the messages that Artemis's STOMP encoder would deliver incorrectly. It decompresses
 * bodies, converts maps to JSON, and removes the job properties that would shadow a frame header.
 */
public final class StompMessageConverter extends ForwardingSessionCallback {
  // Artemis adds a frame's ack header after the properties, and the first occurrence wins. The
  // other
  // two are overwritten in STOMP 1.0, and repeated in later versions. It skips "destination"
  // itself.
  private static final List<SimpleString> SHADOWING_PROPERTIES =
      List.of(
          SimpleString.of(Stomp.Headers.Message.ACK),
          SimpleString.of(Stomp.Headers.Message.MESSAGE_ID),
          SimpleString.of(Stomp.Headers.Message.SUBSCRIPTION),
          // It shadows no header, but is not for consumers.
          SimpleString.of(InternalProperties.FAILURE_HANDLERS));

  private final RemotingConnection connection;
  private final List<SimpleString> removedProperties;

  public StompMessageConverter(
      SessionCallback delegate, RemotingConnection connection, String address) {
    super(delegate);
    this.connection = connection;
    this.removedProperties = Addresses.isJobAddress(address) ? SHADOWING_PROPERTIES : List.of();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Waiting for the close would deadlock delivery.
  public int sendMessage(MessageReference reference, ServerConsumer consumer, int deliveryCount) {
    Message message = reference.getMessage();
    if (!(message instanceof ICoreMessage source) || !needsConversion(source)) {
      return super.sendMessage(reference, consumer, deliveryCount);
    }
    Message converted;
    try {
      converted = convertMessage(source);
    } catch (ActiveMQException | IOException | RuntimeException e) {
      connection.asyncFail(
          new ActiveMQException(
              "The body of message %d on %s cannot be converted for STOMP: %s"
                  .formatted(source.getMessageID(), consumer.getQueueName(), e.getMessage())));
      return 0;
    }
    return super.sendMessage(
        MessageReference.Factory.createReference(converted, consumer.getQueue()),
        consumer,
        deliveryCount);
  }

  private boolean needsConversion(ICoreMessage message) {
    return message.getType() == Message.MAP_TYPE
        || isCompressed(message)
        || removedProperties.stream().anyMatch(message::containsProperty);
  }

  private Message convertMessage(ICoreMessage source) throws ActiveMQException, IOException {
    byte[] bytes = readBody(source);
    var converted = new CoreMessage(source.getMessageID(), bytes.length + 256);
    converted.moveHeadersAndProperties(source);
    converted.removeProperty(Message.HDR_LARGE_COMPRESSED);
    converted.removeProperty(Message.HDR_LARGE_BODY_SIZE);
    removedProperties.forEach(converted::removeProperty);
    if (source.getType() == Message.MAP_TYPE) {
      Body map = BodyCodec.fromStoredForm(Body.Kind.MAP, null, bytes);
      BodyCodec.writeInMemory(Body.text(map.text(), map.contentType()), converted);
    } else {
      converted.getBodyBuffer().writeBytes(bytes);
    }
    return converted;
  }

  private static byte[] readBody(ICoreMessage message) throws ActiveMQException, IOException {
    byte[] stored;
    if (message.isLargeMessage()) {
      try (LargeBodyReader reader = message.getLargeBodyReader()) {
        reader.open();
        stored = new byte[Math.toIntExact(reader.getSize())];
        reader.readInto(ByteBuffer.wrap(stored));
      }
    } else {
      stored = new byte[message.getReadOnlyBodyBuffer().readableBytes()];
      message.getReadOnlyBodyBuffer().readBytes(stored);
    }
    if (!isCompressed(message)) {
      return stored;
    }
    int maxBytes = Math.toIntExact(BodyCodec.getMaxEncodedSize(message.getType()));
    try (var input = new InflaterInputStream(new ByteArrayInputStream(stored))) {
      byte[] inflated = input.readNBytes(maxBytes);
      if (input.read() != -1) {
        throw new IOException("the decompressed size exceeds %d bytes".formatted(maxBytes));
      }
      return inflated;
    }
  }

  private static boolean isCompressed(Message message) {
    return Boolean.TRUE.equals(message.getObjectProperty(Message.HDR_LARGE_COMPRESSED));
  }
}
