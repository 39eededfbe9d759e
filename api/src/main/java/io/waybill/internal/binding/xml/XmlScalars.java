package io.waybill.internal.binding.xml;

import io.waybill.internal.binding.ScalarParser;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeEnumLeafInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeLeafInfo;

/** Converts the text of the types that JAXB parses leniently to its canonical form, or throws. */
final class XmlScalars {
  private static final Pattern WHITESPACE = Pattern.compile("\\s+");

  private XmlScalars() {}

  static UnaryOperator<String> createCanonicalizer(RuntimeLeafInfo leaf) {
    if (!(leaf.getType() instanceof Class<?> type)) {
      return UnaryOperator.identity();
    }
    ScalarParser parser;
    if (leaf instanceof RuntimeEnumLeafInfo enumeration) {
      Map<String, String> values = new LinkedHashMap<>();
      enumeration
          .getConstants()
          .forEach(constant ->
              values.put(constant.getLexicalValue().strip(), constant.getLexicalValue()));
      parser = ScalarParser.createForChoices(type, values);
    } else if (type == Character.class) {
      parser = new ScalarParser(type, XmlScalars::parseCodeUnit);
    } else if (Number.class.isAssignableFrom(type)
        || type == Boolean.class
        || type == UUID.class
        || type == byte[].class) {
      parser = Objects.requireNonNull(ScalarParser.findForType(type));
    } else {
      return UnaryOperator.identity();
    }
    return text -> printValue(parser.parseText(text));
  }

  static UnaryOperator<String> createListCanonicalizer(ElementType item) {
    return text ->
        text.isBlank() || item.canonicalizer == null
            ? text
            : WHITESPACE
                .splitAsStream(text.strip())
                .map(item.canonicalizer)
                .collect(Collectors.joining(" "));
  }

  static boolean requiresText(RuntimeLeafInfo leaf) {
    if (leaf instanceof RuntimeEnumLeafInfo enumeration) {
      for (var constant : enumeration.getConstants()) {
        if (constant.getLexicalValue().isBlank()) {
          return false;
        }
      }
    }
    return leaf.getType() != String.class && leaf.getType() != byte[].class;
  }

  // JAXB maps a char to its number.
  private static int parseCodeUnit(String text) {
    int codeUnit = Integer.parseInt(text.strip());
    if (codeUnit != (char) codeUnit) {
      throw new ScalarParser.InvalidValue("it is out of range");
    }
    return codeUnit;
  }

  private static String printValue(Object value) {
    return switch (value) {
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      case Double _, Float _ -> value.toString().replace("Infinity", "INF");
      default -> value.toString();
    };
  }
}
