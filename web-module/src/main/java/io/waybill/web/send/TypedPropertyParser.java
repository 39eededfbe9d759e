package io.waybill.web.send;

import io.waybill.Job;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.web.http.ParameterParser;
import java.util.List;
import java.util.Locale;

/** Reads properties written as {@code region=north} or, with a JMS type, {@code amount:int=5}. */
final class TypedPropertyParser {
  private TypedPropertyParser() {}

  static Job addProperties(Job baseJob, List<String> properties) {
    Job job = baseJob;
    for (String property : properties) {
      Job currentJob = job;
      job =
          ParameterParser.parseOptional("property", property, text -> addProperty(currentJob, text))
              .orElse(job);
    }
    return job;
  }

  private static Job addProperty(Job job, String text) {
    String[] nameAndValue = text.split("=", 2);
    if (nameAndValue.length < 2) {
      throw WaybillException.invalid("\"%s\" is neither name=value nor name:type=value", text);
    }
    String[] nameAndType = nameAndValue[0].split(":", 2);
    if (job.properties().containsKey(nameAndType[0].strip())) {
      throw WaybillException.invalid("\"%s\" is given more than once", nameAndType[0].strip());
    }
    return job.withProperty(
        nameAndType[0],
        parseValue(
            nameAndType.length < 2 ? "string" : nameAndType[1].strip(), nameAndValue[1].strip()));
  }

  private static Object parseValue(String type, String text) {
    try {
      return switch (type.toLowerCase(Locale.ROOT)) {
        case "string" -> text;
        case "boolean" -> Setting.flag(text);
        case "byte" -> Byte.valueOf(text);
        case "short" -> Short.valueOf(text);
        case "int" -> Integer.valueOf(text);
        case "long" -> Long.valueOf(text);
        case "float" -> Float.valueOf(text);
        case "double" -> Double.valueOf(text);
        default ->
            throw WaybillException.invalid(
                "\"%s\" is not a type; use string, boolean, byte, short, int, long, float or double",
                type);
      };
    } catch (NumberFormatException e) {
      throw WaybillException.invalid("\"%s\" does not fit the type %s", text, type);
    }
  }
}
