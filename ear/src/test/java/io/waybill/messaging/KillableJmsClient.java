package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.testbed.Server;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnection;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A transacted stock JMS client whose socket closes without a handshake, as in a crash. */
final class KillableJmsClient implements AutoCloseable {
  private final ActiveMQConnectionFactory factory;
  private final Connection connection;

  KillableJmsClient(String brokerUrl) throws JMSException {
    factory = new ActiveMQConnectionFactory(brokerUrl);
    connection = factory.createConnection(Server.USER, Server.PASSWORD);
    connection.start();
  }

  void receiveJob(Queue queue) throws JMSException {
    Session session = connection.createSession(Session.SESSION_TRANSACTED);
    assertThat(session.createConsumer(queue).receive(20_000)).isNotNull();
  }

  @Override
  public void close() throws JMSException {
    ((ActiveMQConnection) connection)
        .getSessionFactory()
        .getConnection()
        .fail(new ActiveMQNotConnectedException());
    connection.close();
    factory.close();
  }
}
