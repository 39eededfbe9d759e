package io.waybill.web.job;

import io.waybill.Body;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A body embedded in a JSON response: as text if it is valid UTF-8, otherwise as Base64. A body
 * larger than {@link #MAX_INLINE_BYTES} has neither, and must be downloaded.
 */
public record InlineBody(
    @Nullable String contentType, long size, @Nullable String text, @Nullable String base64) {
  private static final int MAX_INLINE_BYTES = 1 << 20;

  /** Reads the body, and closes it. */
  public static InlineBody of(Body body) {
    try (body) {
      if (body.size() > MAX_INLINE_BYTES) {
        return new InlineBody(body.contentType(), body.size(), null, null);
      }
      byte[] bytes = body.bytes();
      var text = new String(bytes, StandardCharsets.UTF_8);
      return Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes)
          ? new InlineBody(body.contentType(), bytes.length, text, null)
          : new InlineBody(
              body.contentType(), bytes.length, null, Base64.getEncoder().encodeToString(bytes));
    }
  }
}
