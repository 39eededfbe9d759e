package io.waybill.messaging;

import io.waybill.Job;
import io.waybill.Waybill;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** Exposes what a listener received, by forwarding it in the listener's transaction. */
public abstract class AbstractForwardingListener {
  @Inject Waybill waybill;

  void forwardMessage(String source, Message message) {
    try {
      waybill.send(Job.of("heard-on-" + source, "", message.getBody(String.class)));
    } catch (JMSException e) {
      throw new IllegalStateException(e);
    }
  }
}
