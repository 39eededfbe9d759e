package io.waybill.server.action;

import io.waybill.server.settings.SettingsMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Converts a target's settings from format version 1, so that the target behaves as before. It is
 * not a Flyway migration because a row can be decrypted only once its key is supplied.
 */
final class TargetMigration {
  static final int CURRENT_VERSION = 2;

  private TargetMigration() {}

  static SettingsMap migrateSettings(int formatVersion, SettingsMap stored) {
    if (formatVersion >= CURRENT_VERSION) {
      return stored;
    }
    var settings = new TreeMap<>(stored.values());
    if (TargetType.of(settings) == TargetType.FORWARD
        && stored.getText("security").isEmpty()
        && !HostNames.isLoopback(stored.getText("host"))) {
      settings.put("security", "none");
    }
    removeOverriddenSettings(stored, settings);
    return new SettingsMap(settings);
  }

  // Version 1 accepted and ignored these settings; version 2 rejects them.
  private static void removeOverriddenSettings(SettingsMap stored, Map<String, String> settings) {
    var keysByHeader = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    for (String name : stored.getByPrefix(HttpTarget.HEADER_PREFIX).keySet()) {
      String key = HttpTarget.HEADER_PREFIX + name;
      String overridden =
          HttpTarget.RESERVED_HEADER.matcher(name).matches() ? key : keysByHeader.put(name, key);
      if (overridden != null) {
        settings.remove(overridden);
      }
    }
    if (keysByHeader.containsKey("Authorization")) {
      List.of("token", "user", "password").forEach(settings::remove);
    }
  }
}
