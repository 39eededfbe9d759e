package io.waybill.server.action;

import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.server.settings.SettingsMap;
import java.time.Duration;

/** Parses a target's host, port and timeout settings. */
final class ConnectionSettings {
  private static final int MAX_PORT = 65_535;

  private ConnectionSettings() {}

  static String parseHost(SettingsMap settingsMap) {
    return settingsMap.parseValue(
        "host",
        "",
        text -> {
          String host = HostNames.toAscii(text.replaceFirst("^\\[(.*:.*)]$", "$1"));
          if (!host.matches("[\\w.-]{1,253}|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
            throw WaybillException.invalid(
                "write a host's name or address alone, with no scheme or port");
          }
          return host;
        });
  }

  static int parsePort(SettingsMap settingsMap, String defaultPort) {
    return settingsMap.parseValue(
        "port",
        defaultPort,
        text -> {
          int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
          if (port < 1 || port > MAX_PORT) {
            throw WaybillException.invalid("\"%s\" is not a number from 1 to %d", text, MAX_PORT);
          }
          return port;
        });
  }

  static Duration parseTimeout(SettingsMap settingsMap) {
    return settingsMap.parseValue(
        "timeout",
        "30s",
        text -> {
          Duration timeout = Durations.parse(text);
          if (timeout.toMillis() < 100 || timeout.compareTo(Duration.ofHours(1)) > 0) {
            throw WaybillException.invalid("%s is not between 100ms and 1h", text);
          }
          return timeout;
        });
  }
}
