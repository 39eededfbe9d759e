package io.waybill.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** One command of a {@link ProtocolClient}, as the Java clients read it. */
record ClientCommand(String name, String address, String body) {
  static final long RECEIVE_TIMEOUT_MILLIS = 30_000;

  interface Handler {
    String handleCommand(ClientCommand command) throws Exception;
  }

  static void serveStandardInput(Handler handler) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(executeLine(line, handler));
    }
  }

  static String executeLine(String line, Handler handler) {
    String[] words = (line + " ").split(" ", -1);
    try {
      return "ok " + handler.handleCommand(new ClientCommand(words[0], words[1], words[2]));
    } catch (Exception e) {
      var response = new StringBuilder("error");
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        response.append(' ').append(cause);
      }
      return response.toString().replace('\n', ' ');
    }
  }

  boolean isSend() {
    return name.startsWith("send");
  }

  boolean isTopic() {
    return name.equals("send-topic");
  }

  /** Sends, or receives without an explicit acknowledgement. */
  String executeOn(JMSContext context) {
    Destination destination =
        isTopic() ? context.createTopic(address) : context.createQueue(address);
    if (isSend()) {
      context.createProducer().send(destination, body);
      return "";
    }
    return context.createConsumer(destination).receiveBody(String.class, RECEIVE_TIMEOUT_MILLIS);
  }
}
