package io.waybill.campaign.load;

import io.waybill.campaign.app.Payloads;
import io.waybill.campaign.check.SendResult;
import io.waybill.campaign.environment.TrialQueue;
import io.waybill.testbed.Server;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The stock Artemis client. If it is transacted, it rolls one transaction in four back. */
final class JmsClient implements ProtocolClient {
  private final ActiveMQConnectionFactory factory;
  private final int sessionMode;
  private @Nullable JMSContext context;

  JmsClient(int port, int sessionMode) {
    factory =
        new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port, Server.USER, Server.PASSWORD);
    this.sessionMode = sessionMode;
  }

  @Override
  public SendResult send(String destination, int first, int count) {
    SendResult resultOnFailure = SendResult.REFUSED;
    try {
      if (context == null) {
        context = factory.createContext(sessionMode);
      }
      Destination address =
          destination.equals(TrialQueue.TOPIC)
              ? context.createTopic("jms.topic.waybill." + destination)
              : context.createQueue("jms.queue.waybill." + destination);
      JMSProducer producer = context.createProducer().setProperty("action", "work");
      resultOnFailure = context.getTransacted() ? SendResult.ROLLED_BACK : SendResult.UNKNOWN;
      for (int job = first; job < first + count; job++) {
        producer.setJMSCorrelationID(Integer.toString(job)).send(address, Payloads.createBody(job));
      }
      if (context.getTransacted()) {
        if (ThreadLocalRandom.current().nextInt(4) == 0) {
          context.rollback();
          return SendResult.ROLLED_BACK;
        }
        resultOnFailure = SendResult.UNKNOWN;
        context.commit();
      }
      return SendResult.ACCEPTED;
    } catch (JMSRuntimeException e) {
      if (context != null) {
        context.close();
        context = null;
      }
      return resultOnFailure;
    }
  }

  @Override
  public void close() {
    factory.close();
  }
}
