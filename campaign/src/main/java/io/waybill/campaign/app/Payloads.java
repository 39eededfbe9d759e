package io.waybill.campaign.app;

/** A job's body is its number, repeated to 256 characters so that any corruption is detected. */
public final class Payloads {
  private static final int LENGTH = 256;

  private Payloads() {}

  public static String createBody(int number) {
    return (number + " ").repeat(LENGTH / 2).substring(0, LENGTH);
  }

  public static int parseNumber(String body) {
    int number = Integer.parseInt(body, 0, body.indexOf(' '), 10);
    if (!body.equals(createBody(number))) {
      throw new IllegalArgumentException("Corrupt body: " + body);
    }
    return number;
  }
}
