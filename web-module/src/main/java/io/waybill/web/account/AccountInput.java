package io.waybill.web.account;

import io.waybill.Right;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import io.waybill.web.http.JsonInput;
import io.waybill.web.http.ParameterParser;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.InputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON body of an account request. A missing field reads as null. */
final class AccountInput {
  private final Map<String, JsonValue> fields = new HashMap<>();

  AccountInput(InputStream body, String... knownFields) {
    JsonInput.readObject(body)
        .forEach((input, value) -> {
          String field =
              List.of(knownFields).stream()
                  .filter(name -> Names.toKey(name).equals(Names.toKey(input)))
                  .findAny()
                  .orElseThrow(() ->
                      WaybillException.invalid(
                          "\"%s\" is not a field; use any of %s", input, List.of(knownFields)));
          if (value.getValueType() != JsonValue.ValueType.NULL) {
            fields.put(field, value);
          }
        });
  }

  @Nullable String getText(String field) {
    JsonValue value = fields.get(field);
    return value == null ? null : JsonInput.toText(field, value);
  }

  String getTextOrEmpty(String field) {
    return JsonInput.toText(field, fields.getOrDefault(field, JsonValue.NULL));
  }

  @Nullable Boolean getBoolean(String field) {
    return ParameterParser.parseOptional(field, getText(field), Setting::flag).orElse(null);
  }

  @Nullable List<String> getNames(String field) {
    JsonValue value = fields.get(field);
    return value == null ? null : toStringList(field, value);
  }

  @Nullable Map<String, Set<Right>> getGrants() {
    JsonValue value = fields.get("grants");
    if (value == null) {
      return null;
    }
    if (!(value instanceof JsonObject byPattern)) {
      throw WaybillException.invalid("it must be an object such as {\"orders*\": [\"send\"]}")
          .inField("grants");
    }
    var grants = new TreeMap<String, Set<Right>>();
    byPattern.forEach(
        (pattern, rights) -> grants.put(pattern, parseRights(toStringList("grants", rights))));
    return grants;
  }

  static Set<Right> parseRights(List<String> input) {
    Set<Right> rights = EnumSet.noneOf(Right.class);
    input.forEach(right -> rights.add(Right.parse(right)));
    return rights;
  }

  static @Nullable Duration parseTokenLifetime(String input) {
    return ParameterParser.parseOptional("expiresIn", input, Durations::parse).orElse(null);
  }

  private static List<String> toStringList(String field, JsonValue value) {
    if (!(value instanceof JsonArray items)) {
      throw WaybillException.invalid("a JSON array of names was expected").inField(field);
    }
    return items.stream().map(item -> JsonInput.toText(field, item)).toList();
  }
}
