package io.waybill.server.settings;

import io.waybill.Body;
import io.waybill.WaybillException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Settings as entered by the user. An empty value counts as absent, and a validation error names
 * its field.
 */
public record SettingsMap(Map<String, String> values) {
  public static final SettingsMap EMPTY = new SettingsMap(Map.of());

  private static final int MAX_JSON_LENGTH = 100_000;
  private static final Pattern SEPARATORS = Pattern.compile("[\\s_-]");

  @SuppressWarnings("unchecked") // Written by toJson(), as a map of strings.
  public static SettingsMap ofJson(String json) {
    return new SettingsMap(new TreeMap<>((Map<String, String>) Body.of(json).as(Map.class)));
  }

  public String toJson() {
    return Body.of(values).text();
  }

  /**
   * Returns these settings updated with {@code input}. A known key that ends in a dot is a prefix
   * for any number of keys.
   */
  public SettingsMap withChanges(Map<String, String> input, List<String> knownKeys) {
    Map<String, String> changes = new TreeMap<>();
    input.forEach((key, value) -> {
      if (changes.put(canonicalizeKey(key.strip(), knownKeys), value) != null) {
        throw WaybillException.invalid("it is given more than once").inField(key);
      }
    });
    var merged = new TreeMap<>(values);
    merged.putAll(changes);
    merged.values().removeIf(String::isEmpty);
    var settingsMap = new SettingsMap(merged);
    if (settingsMap.toJson().length() > MAX_JSON_LENGTH) {
      throw WaybillException.tooLarge(
          "The settings are longer than %d characters", MAX_JSON_LENGTH);
    }
    return settingsMap;
  }

  /** Whether two keys differ only in letter case and word separators. */
  public static boolean isSameKey(String first, String second) {
    return SEPARATORS.matcher(first).replaceAll("").equalsIgnoreCase(second);
  }

  private static String canonicalizeKey(String key, List<String> knownKeys) {
    for (String name : knownKeys) {
      if (name.endsWith(".") && key.regionMatches(true, 0, name, 0, name.length())) {
        return name + key.substring(name.length()).strip();
      } else if (isSameKey(key, name)) {
        return name;
      }
    }
    throw WaybillException.invalid(
        "\"%s\" is not a setting; use one of %s",
        key, knownKeys.stream().map(name -> name.endsWith(".") ? name + "NAME" : name).toList());
  }

  /** Returns the value exactly as entered, or an empty string. */
  public String getRawValue(String key) {
    return values.getOrDefault(key, "");
  }

  /** The value without surrounding spaces, or an empty string. */
  public String getText(String key) {
    return getRawValue(key).strip();
  }

  /** Parses the value, or {@code defaultValue} if it is empty. Throws if both are empty. */
  public <T> T parseValue(String key, String defaultValue, Function<String, T> parser) {
    String text = getText(key).isEmpty() ? defaultValue : getText(key);
    try {
      if (text.isEmpty()) {
        throw WaybillException.invalid("a value is needed");
      }
      return parser.apply(text);
    } catch (WaybillException e) {
      throw e.field() == null ? e.inField(key) : e;
    }
  }

  /** One of the options, in any letter case. The first is the default. */
  public String parseChoice(String key, String... options) {
    return parseValue(key, options[0], text -> matchOption(text, List.of(options)));
  }

  public static String matchOption(String text, List<String> options) {
    return options.stream()
        .filter(text::equalsIgnoreCase)
        .findAny()
        .orElseThrow(() -> WaybillException.invalid("\"%s\" is not one of %s", text, options));
  }

  /**
   * Returns the settings whose keys start with {@code prefix}, with the prefix removed from the
   * keys.
   */
  public Map<String, String> getByPrefix(String prefix) {
    Map<String, String> matches = new LinkedHashMap<>();
    values.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .forEach(key -> matches.put(key.substring(prefix.length()), getText(key)));
    return matches;
  }

  /** Omits the values, which may be secret. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
