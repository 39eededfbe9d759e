package io.waybill.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.testbed.Directories;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code ./run} interprets the TLS settings. No port is opened here. */
class TlsSettingsIT {
  private static final String SCRIPT =
      """
      set -euo pipefail
      fail() { echo "$1"; exit 0; }
      java=java root=$PWD demo=
      source resources/common/wildfly.sh
      source resources/run/settings.sh
      source resources/run/tls.sh
      read_settings
      read_tls
      echo "scheme $scheme."
      """;

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, WAYBILL_TLS, '', scheme http.",
    "0.0.0.0, WAYBILL_TLS, '', scheme https.",
    "0.0.0.0, WAYBILL_TLS, ' Proxy ', scheme http.",
    "0.0.0.0, WAYBILL_TLS, off, 'use on, or proxy'",
    "127.0.0.1, WAYBILL_TLS_KEYSTORE, pom.xml, cannot be opened with WAYBILL_TLS_PASSWORD",
    "127.0.0.1, WAYBILL_TLS_CLIENT_CERTIFICATES, required, requires WAYBILL_TLS_TRUSTSTORE"
  })
  void beyondLoopbackOnlyAProxyTurnsTlsOff(
      String address, String name, String value, String expectedOutput, @TempDir Path data)
      throws Exception {
    var shell =
        new ProcessBuilder("bash", "-c", SCRIPT).directory(Directories.findProjectRoot().toFile());
    shell.environment().keySet().removeIf(key -> key.startsWith("WAYBILL_"));
    shell.environment().put("WAYBILL_DATA", data.toString());
    shell.environment().put("WAYBILL_BIND_ADDRESS", address);
    shell.environment().put("WAYBILL_TLS_PASSWORD", "password");
    shell.environment().put(name, value);

    assertThat(Certificates.runCommand(shell)).contains(expectedOutput);
  }
}
