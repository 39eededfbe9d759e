package io.waybill.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.Body;
import io.waybill.Limits;
import io.waybill.Setting;
import io.waybill.WaybillException;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** Converts a request's entity to a {@link Body} with the request's media type. */
public class RequestBodyReader {
  // The in-VM transport has no flow control, so it may queue all of a streamed body, as UTF-16.
  private static final int HEAP_BYTES_PER_BODY_BYTE = 4;
  private static final int MAX_UTF8_BYTES_PER_CHAR = 4;

  @Parameter(hidden = true)
  @HeaderParam(HttpHeaders.CONTENT_TYPE)
  @Nullable String contentType;

  @Parameter(description = "true for text, which a JMS consumer gets as a TextMessage")
  @QueryParam("text")
  @Nullable String text;

  /** Reads the stream. No bytes and no media type make a job without a body. */
  public Body readBody(InputStream in) {
    boolean isText = ParameterParser.parseOptional("text", text, Setting::flag).orElse(false);
    BufferedUpload upload = receiveUpload(in);
    if (isText) {
      return convertToText(upload);
    }
    return upload.getSize() == 0 && contentType == null
        ? Body.NONE
        : Body.collect(Body.Kind.BYTES, contentType, out -> upload.openStream().transferTo(out));
  }

  /** Reads the stream as text, and truncates it somewhere after {@code minChars} characters. */
  public String readTextPrefix(InputStream in, int minChars) {
    try (Body body = convertToText(receiveUpload(in));
        InputStream bytes = body.open()) {
      return new String(bytes.readNBytes(minChars * MAX_UTF8_BYTES_PER_CHAR), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static BufferedUpload receiveUpload(InputStream in) {
    BufferedUpload upload = BufferedUpload.receiveStream(in, Limits.BODY_BYTES);
    upload.reserveHeap(upload.getSize() * HEAP_BYTES_PER_BODY_BYTE);
    return upload;
  }

  // Text is stored as UTF-8, whatever charset it came in.
  private Body convertToText(BufferedUpload upload) {
    Charset charset = getCharset();
    return Body.collect(
        Body.Kind.TEXT,
        contentType == null ? null : contentType.split(";", 2)[0],
        out -> {
          var writer = new OutputStreamWriter(out, UTF_8);
          try {
            new InputStreamReader(upload.openStream(), charset.newDecoder()).transferTo(writer);
          } catch (CharacterCodingException e) {
            throw WaybillException.invalid("The body is not %s text", charset);
          }
          writer.flush();
        });
  }

  private Charset getCharset() {
    try {
      return contentType == null || contentType.isBlank()
          ? UTF_8
          : Charset.forName(
              MediaType.valueOf(contentType)
                  .getParameters()
                  .getOrDefault(MediaType.CHARSET_PARAMETER, UTF_8.name()));
    } catch (IllegalArgumentException e) {
      throw WaybillException.invalid(
          "Content-Type \"%s\" is malformed or has an unknown charset", contentType);
    }
  }
}
