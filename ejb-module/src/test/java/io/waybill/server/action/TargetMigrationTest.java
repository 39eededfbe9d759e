package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.internal.time.TimeSource;
import io.waybill.server.settings.SettingsMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetMigrationTest {
  @ParameterizedTest
  @CsvSource({
    "1, far.example, '', none",
    "1, far.example, tls, tls",
    "2, far.example, '', tls",
    "2, far.example, NONE, none",
    "2, 127.example, '', tls",
    "2, 192.0.2.1, '', tls",
    "2, LocalHost, '', none",
    "2, 127.0.0.2, '', none",
    "2, [::1], '', none"
  })
  void forwardTargetHasTheExpectedSecurity(
      int formatVersion, String host, String security, String expected) {
    var stored = new SettingsMap(Map.of("type", "forward", "host", host, "security", security));

    // The connection opens lazily, at the first job.
    var connection =
        new RemoteBrokerConnection(
            TargetMigration.migrateSettings(formatVersion, stored), TimeSource.SYSTEM);

    assertThat(connection.describeEndpoint()).endsWith("security=" + expected);
    connection.close();
  }

  @Test
  void settingsThatHadNoEffectAreRemoved() {
    SettingsMap stored =
        SettingsMap.ofJson(
            """
            {"type": "http", "url": "http://shop.example/", "token": "a", "header.authorization": "b",
             "header.Idempotency-Key": "c", "header.X-KEY": "d", "header.X-Key": "e"}
            """);

    SettingsMap migrated = TargetMigration.migrateSettings(1, stored);

    assertThat(
            TargetRegistry.Entry.of("shop", migrated.values(), TimeSource.SYSTEM)
                .toRecord()
                .secrets())
        .containsExactly("header.X-Key", "header.authorization");
  }
}
