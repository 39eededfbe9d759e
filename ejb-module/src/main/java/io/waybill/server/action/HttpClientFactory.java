package io.waybill.server.action;

import java.util.function.Consumer;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.Http1StreamListener;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * Configures an HTTP client that sends each request once and unchanged. The JDK's client does not
 * fit: it rejects host names with an underscore, and a 204 response with framing headers.
 */
final class HttpClientFactory {
  private static final Http1Config RESPONSE_LIMITS =
      Http1Config.custom().setMaxLineLength(64 << 10).setMaxHeaderCount(1000).build();

  // The longest timeout of a target. HttpCall enforces the actual one.
  private static final Timeout MAX_TIMEOUT = Timeout.ofHours(1);

  private HttpClientFactory() {}

  static PoolingHttpClientConnectionManager createPool() {
    return PoolingHttpClientConnectionManagerBuilder.create()
        // The concurrency of the queues limits the connection count.
        .setMaxConnTotal(Integer.MAX_VALUE)
        .setMaxConnPerRoute(Integer.MAX_VALUE)
        .setConnectionFactory(
            ManagedHttpClientConnectionFactory.builder().http1Config(RESPONSE_LIMITS).build())
        .setDefaultSocketConfig(SocketConfig.custom().setSoTimeout(MAX_TIMEOUT).build())
        .setDefaultConnectionConfig(
            ConnectionConfig.custom()
                .setConnectTimeout(MAX_TIMEOUT)
                .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                .build())
        // The JDK's host name check rejects every name with an underscore.
        .setTlsSocketStrategy(
            new DefaultClientTlsStrategy(
                SSLContexts.createSystemDefault(),
                HostnameVerificationPolicy.CLIENT,
                new DefaultHostnameVerifier()))
        .build();
  }

  /**
   * Creates the client.
   *
   * @param headListener receives the status and headers of each final response on the calling
   *     thread, before the client validates the framing of the body
   */
  static CloseableHttpClient createClient(
      PoolingHttpClientConnectionManager pool, Consumer<HttpResponse> headListener) {
    return HttpClients.custom()
        .setConnectionManager(pool)
        .setRoutePlanner(new SystemDefaultRoutePlanner(null))
        .setRequestExecutor(
            new HttpRequestExecutor(
                RESPONSE_LIMITS,
                DefaultConnectionReuseStrategy.INSTANCE,
                new ResponseHeadListener(headListener)))
        .setDefaultRequestConfig(
            RequestConfig.custom()
                .setConnectionKeepAlive(TimeValue.ofSeconds(30))
                .setAuthenticationEnabled(false)
                .setProtocolUpgradeEnabled(false)
                .build())
        .setUserAgent("Waybill")
        .disableAutomaticRetries()
        .disableRedirectHandling()
        .disableContentCompression()
        .disableCookieManagement()
        .disableConnectionState()
        .build();
  }

  private record ResponseHeadListener(Consumer<HttpResponse> delegate)
      implements Http1StreamListener {
    @Override
    public void onResponseHead(HttpConnection connection, HttpResponse response) {
      if (response.getCode() >= 200) {
        delegate.accept(response);
      }
    }

    @Override
    public void onRequestHead(HttpConnection connection, HttpRequest request) {}

    @Override
    public void onExchangeComplete(HttpConnection connection, boolean keepAlive) {}
  }
}
