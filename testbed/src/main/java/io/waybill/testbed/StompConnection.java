package io.waybill.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A frame-level STOMP client over TCP, TLS or WebSocket. It does not validate what it writes, so
 * tests can send invalid frames. Received frames must be ASCII text without NUL. Not thread-safe.
 */
public final class StompConnection implements AutoCloseable {
  /** A received frame. {@code head} is the command line and the header lines. */
  public record Frame(String head, String body) {
    public String getCommand() {
      return head.lines().findFirst().orElse("");
    }

    public String getHeader(String name) {
      return head.lines()
          .filter(line -> line.startsWith(name + ":"))
          .findFirst()
          .orElseThrow(() -> new IllegalStateException("No header " + name + " in " + head))
          .substring(name.length() + 1);
    }

    /** Returns the whole frame, without its terminator and trailing whitespace. */
    public String getText() {
      return (head + "\n\n" + body).strip();
    }
  }

  private final Socket socket;
  private final InputStream input;
  private final OutputStream output;
  private final byte[] chunk = new byte[64 << 10];
  private final StringBuilder buffer = new StringBuilder();

  private StompConnection(Socket socket, InputStream input, OutputStream output) {
    this.socket = socket;
    this.input = input;
    this.output = output;
  }

  /** Opens a TCP connection to a loopback port, without logging in. */
  public static StompConnection open(int port, Duration readTimeout) throws IOException {
    return open(new Socket(InetAddress.getLoopbackAddress(), port), readTimeout);
  }

  /** Takes ownership of a connected TCP or TLS socket, without logging in. */
  public static StompConnection open(Socket socket, Duration readTimeout) throws IOException {
    configureSocket(socket, readTimeout);
    return new StompConnection(socket, socket.getInputStream(), socket.getOutputStream());
  }

  /**
   * Opens a WebSocket to a loopback port, without logging in. Each write is one WebSocket frame.
   */
  public static StompConnection openWebSocket(int port, Duration readTimeout) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    configureSocket(socket, readTimeout);
    WebSocketFraming.upgradeConnection(socket, "v12.stomp");
    return new StompConnection(
        socket,
        new WebSocketFraming.Input(socket.getInputStream()),
        new WebSocketFraming.Output(socket.getOutputStream()));
  }

  private static void configureSocket(Socket socket, Duration readTimeout) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(Math.toIntExact(readTimeout.toMillis()));
  }

  /** Returns a CONNECT frame without its terminator. It has no credentials if user is null. */
  public static String formatConnectFrame(
      String version, @Nullable String user, @Nullable String password) {
    String credentials = user == null ? "" : "login:%s\npasscode:%s\n".formatted(user, password);
    return "CONNECT\naccept-version:%s\nhost:localhost\n%s\n".formatted(version, credentials);
  }

  /** Logs in with STOMP 1.2, and throws unless the response is CONNECTED. */
  public void logIn(String user, String password) throws IOException {
    writeFrame(formatConnectFrame("1.2", user, password));
    readFrame("CONNECTED");
  }

  /** Sends a STOMP 1.2 CONNECT frame, and returns the response, which may be an ERROR. */
  public Frame tryLogIn(@Nullable String user, @Nullable String password) throws IOException {
    return exchangeFrames(formatConnectFrame("1.2", user, password));
  }

  /** Writes {@code frame}, and returns the next received frame. */
  public Frame exchangeFrames(String frame) throws IOException {
    writeFrame(frame);
    return readFrame();
  }

  /** Writes {@code frame} and the NUL terminator. */
  public void writeFrame(String frame) throws IOException {
    writeText(frame + '\0');
  }

  /** Writes {@code text} in UTF-8, with no terminator. */
  public void writeText(String text) throws IOException {
    output.write(text.getBytes(UTF_8));
  }

  /** Writes the first {@code length} bytes, with no terminator. */
  public void writeBytes(byte[] bytes, int length) throws IOException {
    output.write(bytes, 0, length);
  }

  /** Returns the next frame, whatever its command. */
  public Frame readFrame() throws IOException {
    return parseNextFrame("next");
  }

  /** Returns the next frame, and throws unless its command is {@code expectedCommand}. */
  public Frame readFrame(String expectedCommand) throws IOException {
    Frame frame = parseNextFrame(expectedCommand);
    if (!frame.head.startsWith(expectedCommand)) {
      throw new IOException(
          "Expected a %s frame, but received: %s".formatted(expectedCommand, frame.head));
    }
    return frame;
  }

  private Frame parseNextFrame(String description) throws IOException {
    int endIndex = buffer.indexOf("\0");
    while (endIndex < 0) {
      int searchedLength = buffer.length();
      int length = input.read(chunk);
      if (length < 0) {
        throw new EOFException("The connection closed before the " + description + " frame");
      }
      endIndex = buffer.append(new String(chunk, 0, length, UTF_8)).indexOf("\0", searchedLength);
    }
    // Line feeds before a frame are heart-beats, or the end of the previous frame.
    int startIndex = 0;
    while (buffer.charAt(startIndex) == '\n') {
      startIndex++;
    }
    int headEndIndex = buffer.indexOf("\n\n", startIndex);
    Frame frame =
        headEndIndex < 0 || headEndIndex > endIndex
            ? new Frame(buffer.substring(startIndex, endIndex), "")
            : new Frame(
                buffer.substring(startIndex, headEndIndex),
                buffer.substring(headEndIndex + 2, endIndex));
    buffer.delete(0, endIndex + 1);
    return frame;
  }

  /** Sends DISCONNECT, and waits until the broker closes the connection. */
  public void disconnect() throws IOException {
    writeFrame("DISCONNECT\n\n");
    input.transferTo(OutputStream.nullOutputStream());
  }

  /** Closes the socket without a DISCONNECT frame. */
  @Override
  public void close() throws IOException {
    socket.close();
  }
}
