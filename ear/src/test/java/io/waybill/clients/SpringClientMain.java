package io.waybill.clients;

import jakarta.jms.ConnectionFactory;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;

/**
 * A Spring client. Its arguments are a broker URL, a user and a password. {@code JmsTemplate}
 * serves {@code send} and {@code receive-auto}, and a {@code JmsListener} serves these:
 *
 * <ul>
 *   <li>{@code listen ADDRESS COUNT}: stops after COUNT messages or more, and returns all bodies.
 *   <li>{@code receive-hold}: returns while the listener method is still running.
 * </ul>
 */
final class SpringClientMain {
  private SpringClientMain() {}

  @EnableJms
  static class BodyListener {
    private final BlockingQueue<String> bodies = new LinkedBlockingQueue<>();
    private final CountDownLatch returnPermit;

    BodyListener(boolean blocks) {
      returnPermit = new CountDownLatch(blocks ? 1 : 0);
    }

    @JmsListener(destination = "${address}")
    void receiveBody(String body) throws InterruptedException {
      bodies.add(body);
      returnPermit.await();
    }

    String takeBody() throws InterruptedException {
      return bodies.poll(ClientCommand.RECEIVE_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  public static void main(String[] arguments) throws Exception {
    var factory = new ActiveMQConnectionFactory(arguments[0], arguments[1], arguments[2]);
    ClientCommand.serveStandardInput(command -> {
      var template = new JmsTemplate(factory);
      template.setPubSubDomain(command.isTopic());
      if (command.isSend()) {
        template.convertAndSend(command.address(), command.body());
        return "";
      }
      return command.name().equals("receive-auto")
          ? (String) template.receiveAndConvert(command.address())
          : runListener(factory, command);
    });
  }

  private static String runListener(ConnectionFactory factory, ClientCommand command)
      throws InterruptedException {
    boolean holds = command.name().equals("receive-hold");
    var listener = new BodyListener(holds);
    var containerFactory = new DefaultJmsListenerContainerFactory();
    containerFactory.setConnectionFactory(factory);
    var context = new AnnotationConfigApplicationContext();
    context
        .getEnvironment()
        .getPropertySources()
        .addFirst(new MapPropertySource("command", Map.of("address", command.address())));
    context.registerBean(
        "jmsListenerContainerFactory",
        DefaultJmsListenerContainerFactory.class,
        () -> containerFactory);
    context.registerBean(BodyListener.class, () -> listener);
    context.refresh();
    if (holds) {
      return listener.takeBody();
    }
    var bodies = new StringBuilder();
    try (context) {
      for (int count = Integer.parseInt(command.body()); count > 0; count--) {
        bodies.append(listener.takeBody()).append(' ');
      }
    }
    return bodies + String.join(" ", listener.bodies);
  }
}
