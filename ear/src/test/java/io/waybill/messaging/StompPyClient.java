package io.waybill.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.testbed.Server;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.lang.ProcessBuilder.Redirect;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A STOMP connection, held by Python's stomp.py in a process of its own. */
public final class StompPyClient implements AutoCloseable {
  // Debian installs stomp.py for the system's interpreter alone.
  private static final String PYTHON = "/usr/bin/python3";
  private static final String SCRIPTS = "src/test/python/";

  public record Frame(JsonObject json) {
    public String getCommand() {
      return json.getString("command");
    }

    String getHeader(String name) {
      return json.getJsonObject("headers").getString(name, "");
    }

    public String getBody() {
      return json.getString("body");
    }
  }

  private final Process process;
  private final PrintStream requestStream;
  private final BlockingQueue<Frame> messages = new LinkedBlockingQueue<>();
  private final BlockingQueue<Frame> responses = new LinkedBlockingQueue<>();

  public StompPyClient(Server server) throws IOException {
    String port = String.valueOf(server.getBrokerPort());
    process =
        new ProcessBuilder(PYTHON, SCRIPTS + "stomp_client.py", port, Server.USER, Server.PASSWORD)
            .redirectError(Redirect.DISCARD)
            .start();
    requestStream = new PrintStream(process.getOutputStream(), true, UTF_8);
    var reader = new Thread(() -> process.inputReader(UTF_8).lines().forEach(this::onFrame));
    reader.setDaemon(true);
    reader.setUncaughtExceptionHandler((thread, closed) -> {});
    reader.start();
  }

  /** Runs one of the manual's scripts to completion, and returns its output. */
  static String runScript(Server server, String script) throws Exception {
    var builder = new ProcessBuilder(PYTHON, SCRIPTS + script).redirectErrorStream(true);
    builder.environment().put("BROKER_PORT", String.valueOf(server.getBrokerPort()));
    builder.environment().put("WAYBILL_PASSWORD", Server.PASSWORD);
    Process sample = builder.start();
    var output = new String(sample.getInputStream().readAllBytes(), UTF_8);
    assertThat(sample.waitFor()).as(output).isZero();
    return output;
  }

  /** Sends a frame with headers written NAME:VALUE, and returns its RECEIPT or ERROR. */
  public Frame sendFrame(String command, String body, String... headers)
      throws InterruptedException {
    var headerBuilder = Json.createObjectBuilder().add("receipt", "1");
    for (String header : headers) {
      String[] parts = header.split(":", 2);
      headerBuilder.add(parts[0], parts[1]);
    }
    requestStream.println(
        Json.createObjectBuilder()
            .add("command", command)
            .add("headers", headerBuilder)
            .add("body", body)
            .build());
    return takeFrame(responses);
  }

  public void send(String body, String... headers) throws InterruptedException {
    assertReceipt(sendFrame("SEND", body, headers));
  }

  void subscribe(String... headers) throws InterruptedException {
    assertReceipt(sendFrame("SUBSCRIBE", "", headers));
  }

  /** The command is ACK or NACK. */
  void acknowledge(String command, Frame message) throws InterruptedException {
    assertReceipt(sendFrame(command, "", "id:" + message.getHeader("ack")));
  }

  boolean hasMessage() {
    return !messages.isEmpty();
  }

  Frame receiveMessage() throws InterruptedException {
    return takeFrame(messages);
  }

  private void onFrame(String line) {
    try (var reader = Json.createReader(new StringReader(line))) {
      var frame = new Frame(reader.readObject());
      (frame.getCommand().equals("MESSAGE") ? messages : responses).add(frame);
    }
  }

  private static void assertReceipt(Frame response) {
    assertThat(response.getCommand()).as(response::toString).isEqualTo("RECEIPT");
  }

  private static Frame takeFrame(BlockingQueue<Frame> frames) throws InterruptedException {
    Frame frame = frames.poll(20, TimeUnit.SECONDS);
    assertThat(frame).as("a frame from the broker").isNotNull();
    return frame;
  }

  /** Drops the connection without a DISCONNECT frame. */
  @Override
  public void close() {
    process.destroyForcibly();
  }
}
