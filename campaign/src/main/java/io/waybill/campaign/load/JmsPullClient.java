package io.waybill.campaign.load;

import io.waybill.testbed.Server;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The stock Artemis client, with a transacted session. */
final class JmsPullClient implements PullClient {
  private static final int RECEIVE_TIMEOUT_MILLIS = 1000;

  private final ActiveMQConnectionFactory factory;
  private final String queue;
  private @Nullable JMSContext context;
  private @Nullable JMSConsumer consumer;

  JmsPullClient(Server broker, String queue) {
    factory = new ActiveMQConnectionFactory(broker.getBrokerUrl(), Server.USER, Server.PASSWORD);
    this.queue = queue;
  }

  @Override
  public boolean pullJob(JobHandler handler) throws InterruptedException {
    try {
      if (context == null || consumer == null) {
        context = factory.createContext(JMSContext.SESSION_TRANSACTED);
        consumer = context.createConsumer(context.createQueue("jms.queue.waybill." + queue));
      }
      String body = consumer.receiveBody(String.class, RECEIVE_TIMEOUT_MILLIS);
      if (body == null) {
        return true;
      }
      if (handler.handleJob(body)) {
        context.commit();
      } else {
        context.rollback();
      }
      return true;
    } catch (JMSRuntimeException _) {
      closeContext();
      return false;
    }
  }

  private void closeContext() {
    if (context != null) {
      context.close();
    }
    context = null;
    consumer = null;
  }

  @Override
  public void close() {
    closeContext();
    factory.close();
  }
}
