package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.JobRecord;
import io.waybill.WaybillException;
import io.waybill.web.http.MediaTypes;
import io.waybill.web.page.DisplayFormat;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How a job's page shows a body or a result. */
public sealed interface Preview {
  /** The largest text body that a page shows. */
  int MAX_TEXT_BYTES = 256 << 10;

  /** The largest image that a page shows. */
  int MAX_IMAGE_BYTES = 10 << 20;

  /** The image formats that cannot contain a script. */
  List<MediaType> SAFE_IMAGE_TYPES =
      Stream.of("png", "jpeg", "gif", "webp", "avif")
          .map(subtype -> new MediaType("image", subtype))
          .toList();

  /** A text body. It is editable if a form can submit it back in the same encoding. */
  record TextContent(String text, boolean editable) implements Preview {
    /** Returns the text, indented if it is JSON or XML. */
    public String formatText() {
      return PrettyPrinter.formatText(text);
    }
  }

  /** An image in a format that cannot contain a script. */
  record Image() implements Preview {}

  /** No preview is available, for the given reason. */
  record Unavailable(String reason) implements Preview {}

  /** The viewer lacks the right to see the body. */
  record Forbidden() implements Preview {}

  /** Reads the body only if it is small enough to show. */
  static Preview of(JobRecord.Content content, Supplier<Body> source) {
    if (content.size() == 0) {
      return new Unavailable(content.kind() == Body.Kind.NONE ? "None." : "Empty.");
    } else if (isSafeImage(content) && content.size() <= MAX_IMAGE_BYTES) {
      return new Image();
    } else if (content.size() > MAX_TEXT_BYTES) {
      return new Unavailable(
          "Larger than the "
              + DisplayFormat.formatSize(MAX_TEXT_BYTES)
              + " that this page shows. Download it to read it.");
    }
    return ofBody(source);
  }

  /** Reads the body as text, whatever its size. */
  static Preview ofBody(Supplier<Body> source) {
    try (Body body = source.get()) {
      String text = body.text();
      if (text.indexOf('\0') >= 0) {
        return new Unavailable("The body is not text.");
      }
      return new TextContent(text, EditedBody.isEditable(body, text));
    } catch (WaybillException e) {
      return e.reason() == WaybillException.Reason.FORBIDDEN
          ? new Forbidden()
          : new Unavailable(e.getMessage() + ".");
    }
  }

  private static boolean isSafeImage(JobRecord.Content content) {
    return MediaTypes.parse(content.contentType()).filter(SAFE_IMAGE_TYPES::contains).isPresent();
  }
}
