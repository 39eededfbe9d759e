package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.BrokerCommandCodec;
import io.waybill.wire.message.InternalProperties;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.CoreMessageObjectPools;

/** The data of a message to send, from which a session creates the broker message. */
record OutboundMessage(String address, Body body, Consumer<ICoreMessage> headerWriter) {
  private static final int MAX_SMALL_BODY_BYTES = 128 << 10;
  private static final int ESTIMATED_HEADER_BYTES = 400;
  // Interns addresses, actions and submitters, so that waiting jobs share one copy.
  private static final CoreMessageObjectPools STRING_POOLS = new CoreMessageObjectPools();

  static OutboundMessage of(BrokerCommand command) {
    return new OutboundMessage(
        Addresses.CONTROL,
        Body.of(BrokerCommandCodec.encodeCommand(command)),
        message -> message.setDurable(false));
  }

  boolean isJob(JobId id) {
    var headers = new CoreMessage(0, ESTIMATED_HEADER_BYTES);
    headerWriter.accept(headers);
    return id.toString().equals(headers.getStringProperty(InternalProperties.ID));
  }

  boolean isSmall() {
    return body.size() <= MAX_SMALL_BODY_BYTES;
  }

  ICoreMessage toCoreMessage() {
    int bodyBytes = (int) body.size() * (body.kind() == Body.Kind.TEXT ? 2 : 1);
    var message = new CoreMessage(0, bodyBytes + ESTIMATED_HEADER_BYTES, STRING_POOLS);
    message.setDurable(true).setPriority((byte) Job.DEFAULT_PRIORITY).setAddress(address);
    BodyCodec.writeInMemory(body, message);
    headerWriter.accept(message);
    return message;
  }
}
