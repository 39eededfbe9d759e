package io.waybill.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Keystores for the tests of TLS. */
public final class Certificates {
  public static final String PASSWORD = "store-password";

  private Certificates() {}

  /** Creates a keystore with a self-signed certificate, and returns the certificate. */
  public static Certificate createKeystore(Path file, String subject, String... keytoolOptions)
      throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var command =
        new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "own",
            "-dname",
            subject,
            "-keystore",
            file.toString(),
            "-storepass",
            PASSWORD);
    command.command().addAll(List.of(keytoolOptions));
    runCommand(command);
    return loadKeystore(file).getCertificate("own");
  }

  /** Runs a command that must succeed, and returns its output. */
  public static String runCommand(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static Certificate readCertificate(Path pem) throws Exception {
    try (InputStream in = Files.newInputStream(pem)) {
      return CertificateFactory.getInstance("X.509").generateCertificate(in);
    }
  }

  public static Path createTruststore(Path file, Certificate trusted) throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setCertificateEntry("trusted", trusted);
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, PASSWORD.toCharArray());
    }
    return file;
  }

  /** Creates a client's context, which has no client certificate if {@code keystore} is null. */
  public static SSLContext createSslContext(Path truststore, Path keystore) throws Exception {
    var trustManagerFactory = TrustManagerFactory.getInstance("PKIX");
    trustManagerFactory.init(loadKeystore(truststore));
    var keyManagerFactory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keyManagerFactory.init(
        keystore == null ? null : loadKeystore(keystore), PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keyManagerFactory.getKeyManagers(), trustManagerFactory.getTrustManagers(), null);
    return context;
  }

  private static KeyStore loadKeystore(Path file) throws Exception {
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }
}
