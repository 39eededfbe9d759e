package io.waybill.harness;

import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSClient;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Creates stock Artemis JMS clients, which use neither JNDI nor Waybill's classes. */
public final class JmsClients {
  private JmsClients() {}

  /** Connects as the admin, with automatic acknowledgement. */
  public static JMSContext connect(Server server) {
    return connect(server, JMSContext.AUTO_ACKNOWLEDGE);
  }

  /** Connects as the admin, in one of {@link JMSContext}'s session modes. */
  public static JMSContext connect(Server server, int sessionMode) {
    return createFactory(server).createContext(Server.USER, Server.PASSWORD, sessionMode);
  }

  /** Creates a connection factory without credentials. */
  public static ActiveMQConnectionFactory createFactory(Server server) {
    return new ActiveMQConnectionFactory(server.getBrokerUrl());
  }

  public static Queue createQueue(String name) {
    return ActiveMQJMSClient.createQueue("jms.queue.waybill." + name);
  }

  public static Topic createTopic(String name) {
    return ActiveMQJMSClient.createTopic("jms.topic.waybill." + name);
  }
}
