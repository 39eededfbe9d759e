package io.waybill.bench.load;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Base64;
import java.util.Random;

/** Generates and checks job bodies. */
public final class Payloads {
  /** The body of every job but the large ones. */
  public static final String SMALL = generateText(256);

  private Payloads() {}

  /** Random ASCII text, so that no store gains by compressing it. */
  public static String generateText(int bodyBytes) {
    byte[] randomBytes = new byte[bodyBytes];
    new Random(1).nextBytes(randomBytes);
    return Base64.getEncoder().encodeToString(randomBytes).substring(0, bodyBytes);
  }

  /** The text of a JMS message. */
  public static String readText(Message message) {
    try {
      return message.getBody(String.class);
    } catch (JMSException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Fails the run unless {@code body} has the expected length. */
  public static void assertLength(int bodyBytes, String body) {
    ProgressMonitor.assertCount("bytes in the body", bodyBytes, body.length());
  }
}
