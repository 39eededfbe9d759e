package io.waybill.crash;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A loopback TCP proxy whose open connections can stop forwarding while new ones work. */
final class StallingProxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicInteger generation = new AtomicInteger();

  StallingProxy(int targetPort) throws IOException {
    Thread.startVirtualThread(() -> acceptConnections(targetPort));
  }

  int getPort() {
    return listener.getLocalPort();
  }

  /** From now on the open connections forward nothing, not even a close. */
  void stallOpenConnections() {
    generation.incrementAndGet();
  }

  private void acceptConnections(int targetPort) {
    try {
      while (true) {
        Socket client = listener.accept();
        var target = new Socket(LOOPBACK, targetPort);
        sockets.addAll(List.of(client, target));
        int ownGeneration = generation.get();
        Thread.startVirtualThread(() -> forwardBytes(client, target, ownGeneration));
        Thread.startVirtualThread(() -> forwardBytes(target, client, ownGeneration));
      }
    } catch (IOException closed) {
      // The test has closed the listener.
    }
  }

  private void forwardBytes(Socket source, Socket sink, int ownGeneration) {
    var buffer = new byte[1 << 16];
    try {
      sink.setTcpNoDelay(true);
      while (true) {
        int length = source.getInputStream().read(buffer);
        if (generation.get() != ownGeneration) {
          return;
        } else if (length < 0) {
          sink.close();
          return;
        }
        sink.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException closed) {
      // The other direction has closed the socket.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
