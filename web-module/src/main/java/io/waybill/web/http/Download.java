package io.waybill.web.http;

import io.waybill.Body;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sends user-supplied bytes unchanged, with headers that prevent a browser from executing them. */
public final class Download {
  private static final Pattern EXECUTABLE_TYPES = Pattern.compile("html|script|svg|css|wasm");

  private Download() {}

  /** Streams the body as a file, and closes it. */
  public static Response createResponse(Body body, String fileName) {
    StreamingOutput output =
        out -> {
          try (body) {
            body.open().transferTo(out);
          }
        };
    return createAttachment(output, getSafeMediaType(body), fileName)
        .header(HttpHeaders.CONTENT_LENGTH, body.size())
        .build();
  }

  /** Streams {@code output} as a file attachment. */
  public static Response.ResponseBuilder createAttachment(
      StreamingOutput output, String mediaType, String fileName) {
    return Response.ok(output, mediaType)
        .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"");
  }

  private static String getSafeMediaType(Body body) {
    Optional<MediaType> declaredType = MediaTypes.parse(body.contentType());
    MediaType type = declaredType.orElse(MediaType.TEXT_PLAIN_TYPE);
    var baseType = new MediaType(type.getType(), type.getSubtype());
    if (EXECUTABLE_TYPES.matcher(baseType.toString()).find()) {
      return MediaType.APPLICATION_OCTET_STREAM;
    } else if (body.kind() == Body.Kind.TEXT) {
      boolean isJson = baseType.getSubtype().endsWith("json");
      return (isJson ? baseType : baseType.withCharset("UTF-8")).toString();
    }
    return declaredType.map(_ -> body.contentType()).orElse(MediaType.APPLICATION_OCTET_STREAM);
  }
}
