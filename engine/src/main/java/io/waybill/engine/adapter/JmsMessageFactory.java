package io.waybill.engine.adapter;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import jakarta.jms.Message;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.core.client.impl.ClientMessageImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;

/** Converts a job to a JMS message, for a worker method with a message parameter. */
final class JmsMessageFactory {
  private JmsMessageFactory() {}

  static Message createMessage(Class<?> expectedType, JobMetadata job, Body body) {
    var coreMessage = new ClientMessageImpl((byte) 0, true, 0, 0, (byte) 0, 1024, null);
    BodyCodec.writeInMemory(body, coreMessage);
    job.writeTo(coreMessage);
    coreMessage.removeProperty(InternalProperties.FAILURE_HANDLERS);
    coreMessage.setDeliveryCount(job.attempt());
    ActiveMQMessage message = ActiveMQMessage.createMessage(coreMessage, null);
    try {
      message.doBeforeReceive();
    } catch (ActiveMQException e) {
      throw WaybillException.invalid("The message cannot be read: %s", e.getMessage());
    }
    if (!expectedType.isInstance(message)) {
      throw WaybillException.invalid(
          "The worker takes a %s, and the body's kind is %s",
          expectedType.getSimpleName(), body.kind());
    }
    return message;
  }
}
