package io.waybill.messaging;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.concurrent.atomic.AtomicBoolean;

/** An ordinary MDB that blocks until it receives a job of mdb-permits, and rolls back once. */
@MessageDriven(
    activationConfig = {
      @ActivationConfigProperty(
          propertyName = "destinationType",
          propertyValue = "jakarta.jms.Queue"),
      @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
      @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "2"),
      @ActivationConfigProperty(propertyName = "destination", propertyValue = "waybill.mdb-backlog")
    })
public class BlockingListener implements MessageListener {
  private static final AtomicBoolean ROLLED_BACK = new AtomicBoolean();

  @Inject JMSContext jms;
  @Resource MessageDrivenContext context;

  @Override
  public void onMessage(Message message) {
    try (JMSConsumer permits = jms.createConsumer(jms.createQueue("waybill.mdb-permits"))) {
      permits.receive(60_000);
    }
    if (!ROLLED_BACK.getAndSet(true)) {
      context.setRollbackOnly();
    }
  }
}
