package io.waybill.web.job;

import jakarta.json.Json;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.StringReader;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Indents JSON and XML by changing only the whitespace between tokens. A serializer that parses
 * values would turn 1e3 into 1E+3, drop duplicate keys and expand entities.
 */
final class PrettyPrinter {
  private static final int MAX_INDENT_DEPTH = 20;
  private static final JsonParserFactory PARSER_FACTORY = Json.createParserFactory(Map.of());
  private static final Pattern JSON_TOKEN =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|\\{\\s*+}|\\[\\s*+]|[{}\\[\\],:]|[^\\s{}\\[\\],:\"]++");
  private static final Pattern XML_TOKEN =
      Pattern.compile(
          "(?s)\\G(?:<!--.*?-->|<!\\[CDATA\\[.*?]]>|<(?!!--|!\\[)(?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+>|[^<]++)");

  private PrettyPrinter() {}

  static String formatText(String text) {
    String stripped = text.strip();
    if (stripped.startsWith("<")) {
      return formatXml(stripped);
    }
    return isJson(stripped) ? formatJson(stripped) : text;
  }

  private static boolean isJson(String text) {
    try (JsonParser parser = PARSER_FACTORY.createParser(new StringReader(text))) {
      while (parser.hasNext()) {
        parser.next();
      }
      return true;
    } catch (RuntimeException notJson) {
      return false;
    }
  }

  private static String formatJson(String text) {
    var out = new StringBuilder();
    int depth = 0;
    for (Matcher tokens = JSON_TOKEN.matcher(text); tokens.find(); ) {
      String token = tokens.group();
      switch (token) {
        case "{", "[" -> out.append(token).append(createLineBreak(++depth));
        case "}", "]" -> out.append(createLineBreak(--depth)).append(token);
        case "," -> out.append(token).append(createLineBreak(depth));
        case ":" -> out.append(": ");
        default -> out.append(token);
      }
    }
    return out.toString();
  }

  // Line breaks are inserted only between adjacent tags, so text content is unchanged.
  private static String formatXml(String text) {
    var out = new StringBuilder();
    int depth = 0;
    int end = 0;
    boolean afterTag = false;
    boolean afterOpeningTag = false;
    for (Matcher tokens = XML_TOKEN.matcher(text); tokens.find(); end = tokens.end()) {
      String token = tokens.group();
      boolean isTag = token.startsWith("<") && !token.startsWith("<![");
      boolean isClosingTag = token.startsWith("</");
      depth -= isClosingTag ? 1 : 0;
      if (isTag && afterTag && !(isClosingTag && afterOpeningTag)) {
        out.append(createLineBreak(depth));
      }
      out.append(token);
      afterTag = isTag;
      afterOpeningTag = isTag && "/?!".indexOf(token.charAt(1)) < 0 && !token.endsWith("/>");
      depth += afterOpeningTag ? 1 : 0;
    }
    return end == text.length() && depth == 0 ? out.toString() : text;
  }

  private static String createLineBreak(int depth) {
    return "\n" + "  ".repeat(Math.clamp(depth, 0, MAX_INDENT_DEPTH));
  }
}
