package io.waybill.web.http;

import jakarta.ws.rs.core.MediaType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the content types that senders attach to bodies. */
public final class MediaTypes {
  // MediaType.valueOf also accepts text that is not safe in a response header.
  private static final Pattern SAFE_SYNTAX =
      Pattern.compile(
          "[\\w.+-]++/[\\w.+-]++(?: *; *[\\w-]++=(?:[\\w.+:/-]++|\"[ !#-\\[\\]-~]*+\")){0,8}");

  private MediaTypes() {}

  /** Returns the media type with a lower-case type and subtype; empty if null or malformed. */
  public static Optional<MediaType> parse(@Nullable String contentType) {
    if (contentType == null || !SAFE_SYNTAX.matcher(contentType).matches()) {
      return Optional.empty();
    }
    MediaType parsed = MediaType.valueOf(contentType);
    return Optional.of(
        new MediaType(
            parsed.getType().toLowerCase(Locale.ROOT),
            parsed.getSubtype().strip().toLowerCase(Locale.ROOT),
            parsed.getParameters()));
  }
}
