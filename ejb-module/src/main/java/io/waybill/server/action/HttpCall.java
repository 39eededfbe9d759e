package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.internal.text.Durations;
import io.waybill.internal.time.TimeSource;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.io.ModalCloseable;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;

/** One HTTP exchange, with a timeout that covers everything from the connect to the last byte. */
final class HttpCall {
  private static final ScopedValue<HttpCall> CURRENT = ScopedValue.newInstance();
  private static final PoolingHttpClientConnectionManager POOL = HttpClientFactory.createPool();
  private static final CloseableHttpClient CLIENT =
      HttpClientFactory.createClient(POOL, head -> CURRENT.get().onResponseHead(head));

  private final HttpHost origin;
  private final HttpUriRequestBase request;
  private final TimeSource clock;
  private volatile @Nullable HttpResponseHandler responseHandler;

  HttpCall(HttpHost origin, HttpUriRequestBase request, TimeSource clock) {
    this.origin = origin;
    this.request = request;
    this.clock = clock;
  }

  static void closeIdleConnections() {
    POOL.closeIdle(TimeValue.ZERO_MILLISECONDS);
  }

  /** Returns the job's result; see {@link HttpResponseHandler#toResult}. */
  Body execute(Duration timeout, Attempt attempt, UnaryOperator<String> redactor)
      throws IOException, InterruptedException {
    var exchange = new FutureTask<>(() -> ScopedValue.where(CURRENT, this).call(this::sendRequest));
    Thread.ofVirtual().name("waybill-http").start(exchange);
    IOException failure;
    try {
      return exchange
          .get(timeout.toMillis(), TimeUnit.MILLISECONDS)
          .toResult(attempt, Optional.empty(), redactor);
    } catch (TimeoutException e) {
      failure =
          new HttpTimeoutException("The target did not answer within " + Durations.format(timeout));
    } catch (ExecutionException e) {
      failure = translateFailure(e);
    } finally {
      // Closes the socket, which ends an exchange that is still running.
      request.cancel();
    }
    HttpResponseHandler incomplete = responseHandler;
    if (incomplete == null) {
      throw failure;
    }
    return incomplete.toResult(attempt, Optional.ofNullable(failure.getMessage()), redactor);
  }

  private void onResponseHead(HttpResponse head) {
    responseHandler = new HttpResponseHandler(head, clock);
  }

  private HttpResponseHandler sendRequest() throws IOException {
    ClassicHttpResponse response = CLIENT.executeOpen(origin, request, null);
    try {
      HttpResponseHandler received = Objects.requireNonNull(responseHandler);
      if (response.getEntity() != null) {
        received.readBody(response.getEntity().getContent());
      }
      return received;
    } finally {
      // A complete body has released its connection. A graceful close would drain any other.
      ((ModalCloseable) response).close(CloseMode.IMMEDIATE);
    }
  }

  private IOException translateFailure(ExecutionException wrapper) {
    Throwable cause = wrapper.getCause();
    var failure =
        new IOException(
            cause instanceof ConnectException || cause instanceof UnknownHostException
                ? "Could not connect to " + origin.toHostString()
                : "The call to the target failed: " + cause);
    failure.addSuppressed(wrapper);
    return failure;
  }
}
