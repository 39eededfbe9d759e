package io.waybill.server.action;

import io.waybill.Body;
import io.waybill.WaybillException;
import jakarta.ws.rs.core.MediaType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Derives a valid Content-Type header value from a body. */
final class ContentTypes {
  static final String BINARY = MediaType.APPLICATION_OCTET_STREAM;

  // The library parsers reject or shorten malformed values such as "text/plain, text/plain;
  // charset=latin1", and reformat the other parameters, which a target must get unchanged.
  private static final Pattern CHARSET_PARAMETER =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^;\"\\s]*)[^;]*");

  private ContentTypes() {}

  static String of(Body body) {
    String type = body.contentType();
    boolean isBytes = body.kind() == Body.Kind.BYTES;
    if (type == null || type.isBlank()) {
      return isBytes ? BINARY : "text/plain; charset=UTF-8";
    } else if (!type.matches("[ -~]+")) {
      throw WaybillException.invalid("The content type has a character that no header may have");
    }
    // A text body is encoded as UTF-8, whatever charset its sender declared.
    Matcher charset = CHARSET_PARAMETER.matcher(type);
    return isBytes || !(isText(type) || charset.find())
        ? type
        : charset.replaceAll("") + "; charset=UTF-8";
  }

  /** Encodes a text body in the charset that {@code type} names, if it names one. */
  static Body encodeText(Body body, String type) {
    Matcher parameter = CHARSET_PARAMETER.matcher(type);
    if (body.kind() == Body.Kind.BYTES || !parameter.find()) {
      return body;
    }
    try {
      var encoder = Charset.forName(parameter.group(1)).newEncoder();
      ByteBuffer encoded = encoder.encode(CharBuffer.wrap(body.text()));
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return Body.of(Body.Kind.BYTES, type, bytes);
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw WaybillException.invalid(
          "The body cannot be encoded in %s, the charset of the target's Content-Type",
          parameter.group(1));
    }
  }

  static boolean isText(String type) {
    return type.strip().toLowerCase(Locale.ROOT).startsWith("text/");
  }
}
