package example.clerk;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A clerk's client on plain JMS. Type {@code next} for an order, and {@code done} to finish it. */
public final class Clerk {
  private final JMSConsumer orders;
  private Message currentOrder;

  private Clerk(JMSContext jms) {
    orders = jms.createConsumer(jms.createQueue("jms.queue.waybill.orders"));
  }

  public static void main(String[] arguments)
      throws IOException, JMSException, NoSuchAlgorithmException {
    String name = arguments[0];
    String url = "tcp://127.0.0.1:" + System.getenv("BROKER_PORT");
    try (var connectionFactory = new ActiveMQConnectionFactory(url);
        JMSContext jms =
            connectionFactory.createContext(
                System.getenv("WAYBILL_USER"),
                System.getenv("WAYBILL_TOKEN"),
                JMSContext.CLIENT_ACKNOWLEDGE);
        JMSContext topicContext = jms.createContext(JMSContext.AUTO_ACKNOWLEDGE)) {
      // The topic delivers only messages published from now on; a subscription also delivers missed
      // ones.
      topicContext
          .createConsumer(topicContext.createTopic("jms.topic.waybill.broadcasts"))
          .setMessageListener(message -> printMessage("broadcast", message));
      topicContext
          .createConsumer(
              topicContext.createQueue("jms.topic.waybill.changes::" + name + "@changes"))
          .setMessageListener(message -> printMessage("changed", message));
      System.out.println("ready");
      new Clerk(jms).runCommandLoop(new BufferedReader(new InputStreamReader(System.in, UTF_8)));
    }
  }

  private void runCommandLoop(BufferedReader input)
      throws IOException, JMSException, NoSuchAlgorithmException {
    for (String command = input.readLine(); command != null; command = input.readLine()) {
      if (command.equals("next") && currentOrder == null) {
        receiveOrder();
      } else if (command.equals("done") && currentOrder != null) {
        currentOrder.acknowledge();
        System.out.println("finished " + currentOrder.getJMSCorrelationID());
        currentOrder = null;
      } else {
        System.out.println(currentOrder == null ? "type next" : "type done");
      }
    }
  }

  private void receiveOrder() throws JMSException, NoSuchAlgorithmException {
    currentOrder = orders.receive(60_000);
    if (currentOrder == null) {
      System.out.println("no order");
      return;
    }
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(currentOrder.getBody(byte[].class));
    System.out.println("scan " + HexFormat.of().formatHex(digest));
    System.out.println("holding " + currentOrder.getJMSCorrelationID());
  }

  private static void printMessage(String prefix, Message message) {
    try {
      System.out.println(prefix + " " + message.getBody(String.class));
    } catch (JMSException e) {
      throw new IllegalStateException(e);
    }
  }
}
