package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.internal.binding.TextEncoding;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Encodes edited text in the charset that the body's readers will decode it with. */
final class EditedBody {
  private EditedBody() {}

  /** Whether saving the text unchanged would give the same bytes. */
  static boolean isEditable(Body body, String text) {
    try {
      return body.kind() != Body.Kind.MAP
          && Arrays.equals(encodeText(body.kind(), body.contentType(), text).bytes(), body.bytes());
    } catch (WaybillException _) {
      return false;
    }
  }

  /** Throws if the charset cannot hold one of the characters. */
  static Body encodeText(Body.Kind kind, @Nullable String contentType, String text) {
    Charset charset =
        kind == Body.Kind.BYTES ? getCharset(contentType, text) : StandardCharsets.UTF_8;
    CharsetEncoder encoder = charset.newEncoder();
    for (String character : text.codePoints().distinct().mapToObj(Character::toString).toList()) {
      if (!encoder.canEncode(character)) {
        throw WaybillException.invalid(
                "The body's charset, %s, has no character \"%s\"", charset, character)
            .inField("body");
      }
    }
    return Body.of(kind, contentType, text.getBytes(charset));
  }

  private static Charset getCharset(@Nullable String contentType, String text) {
    String name = TextEncoding.findCharsetName(contentType);
    if (name == null && text.startsWith("<?xml")) {
      name = findDeclaredEncoding(text);
    }
    Charset charset = name == null ? StandardCharsets.UTF_8 : Charset.forName(name, null);
    if (charset == null || !charset.canEncode()) {
      throw WaybillException.invalid("The charset %s is not supported", name).inField("body");
    }
    return charset;
  }

  // Creating the reader parses the XML declaration and nothing after it.
  private static @Nullable String findDeclaredEncoding(String xml) {
    try {
      return XMLInputFactory.newDefaultFactory()
          .createXMLStreamReader(new StringReader(xml))
          .getCharacterEncodingScheme();
    } catch (XMLStreamException _) {
      return null;
    }
  }
}
