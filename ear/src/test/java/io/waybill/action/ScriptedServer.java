package io.waybill.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A line-based loopback server, for responses that a library server cannot produce. */
final class ScriptedServer implements AutoCloseable {
  /** Handles one line; returns false to reset the connection. */
  interface Script {
    boolean handleLine(String line, Socket socket) throws IOException;
  }

  final List<String> receivedLines = new CopyOnWriteArrayList<>();
  private final ServerSocket listener;

  ScriptedServer(String greeting, Script script) throws IOException {
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    Thread.ofVirtual()
        .start(() -> {
          while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
              writeText(socket, greeting);
              serveConnection(socket, script);
            } catch (IOException closed) {
              // The client closed its connection, or the test closed the listener.
            }
          }
        });
  }

  private void serveConnection(Socket socket, Script script) throws IOException {
    var reader = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      receivedLines.add(line);
      if (!script.handleLine(line, socket)) {
        socket.setSoLinger(true, 0);
        return;
      }
    }
  }

  static void writeText(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(UTF_8));
  }

  int getPort() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
