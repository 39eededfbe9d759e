package io.waybill.web.page;

import io.waybill.WaybillException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A textarea with one name and value per line, which maps to the settings {@code FIELD.NAME}. */
public record KeyValueField(String field, String separator) {
  /**
   * Parses the submitted settings. An error does not quote the line, which may contain a secret.
   */
  public Map<String, String> parseSettings(PageContext pageContext) {
    var settings = new TreeMap<String, String>();
    int lineNumber = 0;
    for (String line : pageContext.getParameter(field).lines().toList()) {
      lineNumber++;
      if (line.isBlank()) {
        continue;
      }
      int separatorIndex = line.indexOf(separator);
      if (separatorIndex < 0
          || line.substring(0, separatorIndex).isBlank()
          || line.substring(separatorIndex + 1).isBlank()) {
        throw WaybillException.invalid("line %d is not name%svalue", lineNumber, separator)
            .inField(field);
      }
      if (settings.put(
              getPrefix() + line.substring(0, separatorIndex).strip(),
              line.substring(separatorIndex + 1).strip())
          != null) {
        throw WaybillException.invalid("line %d repeats a name", lineNumber).inField(field);
      }
    }
    return settings;
  }

  /** Formats the settings that belong to this field, one per line. */
  public String formatSettings(Map<String, String> settings) {
    return settings.entrySet().stream()
        .filter(setting -> ownsKey(setting.getKey()))
        .map(setting ->
            setting.getKey().substring(getPrefix().length()) + separator + setting.getValue())
        .collect(Collectors.joining("\n"));
  }

  /** Whether the setting belongs to this field. */
  public boolean ownsKey(String key) {
    return key.startsWith(getPrefix());
  }

  private String getPrefix() {
    return field + ".";
  }
}
