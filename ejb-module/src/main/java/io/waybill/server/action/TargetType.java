package io.waybill.server.action;

import io.waybill.internal.text.Names;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.settings.SettingsMap;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of target, each named for its action, and their settings. */
enum TargetType {
  HTTP,
  MAIL,
  FORWARD;

  static final String TYPE_KEY = "type";

  static TargetType of(Map<String, String> settings) {
    String typeName =
        settings.entrySet().stream()
            .filter(entry -> SettingsMap.isSameKey(entry.getKey(), TYPE_KEY))
            .map(Map.Entry::getValue)
            .findAny()
            .orElse("");
    List<String> actions = Arrays.stream(values()).map(TargetType::getAction).toList();
    String action =
        new SettingsMap(Map.of(TYPE_KEY, typeName))
            .parseValue(TYPE_KEY, "", text -> SettingsMap.matchOption(text, actions));
    return valueOf(action.toUpperCase(Locale.ROOT));
  }

  static boolean isSecret(String key) {
    return key.equals("password")
        || key.equals("token")
        || key.startsWith(HttpTarget.HEADER_PREFIX);
  }

  String getAction() {
    return Names.toKey(name());
  }

  List<String> getSettingKeys() {
    Stream<String> typeSpecificKeys =
        switch (this) {
          case HTTP -> Stream.of(HttpTarget.URL, "method", "token", HttpTarget.HEADER_PREFIX);
          case MAIL -> Stream.of("host", "port", "security", "from", "to");
          case FORWARD -> Stream.of("host", "port", "security", "queue", "address");
        };
    return Stream.concat(Stream.of(TYPE_KEY, "user", "password", "timeout"), typeSpecificKeys)
        .toList();
  }

  /** Validates the settings and creates the target, without connecting to it. */
  Target createTarget(SettingsMap settingsMap, TimeSource clock) {
    return switch (this) {
      case HTTP -> new HttpTarget(settingsMap, clock);
      case MAIL -> new MailTarget(settingsMap);
      case FORWARD -> new ForwardTarget(settingsMap, clock);
    };
  }
}
