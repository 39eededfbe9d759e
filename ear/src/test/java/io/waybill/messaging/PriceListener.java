package io.waybill.messaging;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** An ordinary bean on WildFly's own adapter, on a topic. */
@MessageDriven(
    activationConfig = {
      @ActivationConfigProperty(
          propertyName = "destinationType",
          propertyValue = "jakarta.jms.Topic"),
      @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
      @ActivationConfigProperty(propertyName = "destination", propertyValue = "waybill.prices")
    })
public class PriceListener extends AbstractForwardingListener implements MessageListener {
  @Override
  public void onMessage(Message message) {
    forwardMessage("topic", message);
  }
}
