package io.waybill.web.http;

import io.undertow.server.Connectors;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.protocol.http.HttpServerConnection;
import io.undertow.servlet.handlers.ServletRequestContext;
import io.waybill.WaybillException;
import io.waybill.server.runtime.node.ClientConnection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Detects that the client of a suspended request has disconnected. */
final class UndertowClientConnection implements ClientConnection {
  private static final int PROBE_BUFFER_BYTES = 1024;
  // Each read consumes one TLS record, and a client may send user_canceled before close_notify.
  private static final int PROBE_READ_COUNT = 4;
  private static final int PROBE_TIMEOUT_SECONDS = 5;

  private final HttpServerExchange exchange;
  private volatile boolean endOfStream;

  private UndertowClientConnection(HttpServerExchange exchange) {
    this.exchange = exchange;
  }

  /** Call on the request's thread. Discards the unread part of the request body. */
  static ClientConnection createForCurrentRequest() {
    ServletRequestContext context = ServletRequestContext.requireCurrent();
    HttpServerExchange exchange = context.getExchange();
    try {
      if (!exchange.isRequestComplete()) {
        context.getOriginalRequest().getInputStream().transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException e) {
      throw WaybillException.invalid("The request body is incomplete: %s", e.getMessage());
    }
    return new UndertowClientConnection(exchange);
  }

  @Override
  public boolean isClosed() {
    if (endOfStream || !exchange.getConnection().isOpen()) {
      return true;
    }
    if (exchange.getConnection() instanceof HttpServerConnection http1) {
      // Conduits are not thread-safe, so the read runs on the connection's I/O thread.
      return CompletableFuture.supplyAsync(() -> probeSocket(http1), exchange.getIoThread())
          .completeOnTimeout(false, PROBE_TIMEOUT_SECONDS, TimeUnit.SECONDS)
          .join();
    }
    // HTTP/2: RST_STREAM closes the response channel and leaves the connection open.
    return Connectors.getConduitSinkChannel(exchange).getConduit().isWriteShutdown();
  }

  // Undertow does not read an HTTP/1 socket between a request and its response, so it misses a FIN.
  private boolean probeSocket(HttpServerConnection connection) {
    if (exchange.isResponseComplete()) {
      return true;
    }
    int byteCount = 0;
    try {
      ByteBuffer buffer = ByteBuffer.allocate(PROBE_BUFFER_BYTES);
      for (int i = 0; i < PROBE_READ_COUNT && byteCount == 0; i++) {
        byteCount = connection.getOriginalSourceConduit().read(buffer);
      }
    } catch (IOException connectionReset) {
      byteCount = -1;
    }
    if (byteCount != 0) {
      // Bytes belong to a pipelined request, which the client retries after the close (RFC 9112).
      exchange.setPersistent(false);
    }
    endOfStream = byteCount < 0;
    return endOfStream;
  }
}
