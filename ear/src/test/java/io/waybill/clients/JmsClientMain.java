package io.waybill.clients;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A plain JMS client. Its arguments are a broker or JNDI URL, a user and a password. */
final class JmsClientMain {
  // Artemis closes a connection that is garbage collected.
  private static final List<JMSContext> openContexts = new ArrayList<>();

  private JmsClientMain() {}

  public static void main(String[] arguments) throws Exception {
    String url = arguments[0];
    String user = arguments[1];
    String password = arguments[2];
    ConnectionFactory factory =
        url.startsWith("tcp:")
            ? new ActiveMQConnectionFactory(url)
            : lookUpFactory(url, user, password);
    ClientCommand.serveStandardInput(command -> {
      JMSContext context =
          command.isSend() || command.name().equals("receive-auto")
              ? factory.createContext(user, password)
              : factory.createContext(user, password, JMSContext.CLIENT_ACKNOWLEDGE);
      if (command.name().equals("receive-hold")) {
        openContexts.add(context);
        return command.executeOn(context);
      }
      try (context) {
        String body = command.executeOn(context);
        if (command.name().equals("receive-acknowledge")) {
          context.acknowledge();
        }
        return body;
      }
    });
  }

  @SuppressWarnings("BanJNDI") // WildFly's clients get their factory from JNDI.
  private static ConnectionFactory lookUpFactory(String url, String user, String password)
      throws NamingException {
    var environment = new Properties();
    environment.put(
        Context.INITIAL_CONTEXT_FACTORY, "org.wildfly.naming.client.WildFlyInitialContextFactory");
    environment.put(Context.PROVIDER_URL, url);
    environment.put(Context.SECURITY_PRINCIPAL, user);
    environment.put(Context.SECURITY_CREDENTIALS, password);
    return (ConnectionFactory)
        new InitialContext(environment).lookup("jms/RemoteConnectionFactory");
  }
}
