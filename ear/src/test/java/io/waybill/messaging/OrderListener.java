package io.waybill.messaging;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** An ordinary bean on WildFly's own adapter, on a pull queue. */
@MessageDriven(
    activationConfig = {
      @ActivationConfigProperty(
          propertyName = "destinationType",
          propertyValue = "jakarta.jms.Queue"),
      @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
      @ActivationConfigProperty(propertyName = "destination", propertyValue = "waybill.orders")
    })
public class OrderListener extends AbstractForwardingListener implements MessageListener {
  @Override
  public void onMessage(Message message) {
    forwardMessage("queue", message);
  }
}
