package io.waybill.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CustomKeystoreIT {
  @Test
  void bothPortsPresentTheCustomCertificateAndRequireAClientCertificate(@TempDir Path directory)
      throws Exception {
    Path keystore = directory.resolve("server.p12");
    Path clientKeystore = directory.resolve("till.p12");
    Path clientTruststore =
        Certificates.createTruststore(
            directory.resolve("trusted.p12"),
            Certificates.createKeystore(keystore, "CN=localhost"));
    Path serverTruststore =
        Certificates.createTruststore(
            directory.resolve("clients.p12"),
            Certificates.createKeystore(clientKeystore, "CN=till"));
    SSLContext authenticatedContext =
        Certificates.createSslContext(clientTruststore, clientKeystore);
    SSLContext anonymousContext = Certificates.createSslContext(clientTruststore, null);

    try (Server server =
        TestServers.createDedicated()
            .with("WAYBILL_TLS_KEYSTORE", keystore.toString())
            .with("WAYBILL_TLS_PASSWORD", Certificates.PASSWORD)
            .with("WAYBILL_TLS_TRUSTSTORE", serverTruststore.toString())
            .with("WAYBILL_TLS_CLIENT_CERTIFICATES", "required")
            .start()) {
      for (int port : new int[] {server.getHttpPort(), server.getBrokerPort()}) {
        assertThat(getServerPrincipalName(authenticatedContext, port)).isEqualTo("CN=localhost");
        assertThatThrownBy(() -> getServerPrincipalName(anonymousContext, port))
            .isInstanceOf(IOException.class);
      }
    }
  }

  private static String getServerPrincipalName(SSLContext client, int port) throws IOException {
    try (var socket = (SSLSocket) client.getSocketFactory().createSocket("localhost", port)) {
      // In TLS 1.3 the client's handshake completes before the server has verified its certificate.
      socket.setEnabledProtocols(new String[] {"TLSv1.2"});
      socket.startHandshake();
      return socket.getSession().getPeerPrincipal().getName();
    }
  }
}
