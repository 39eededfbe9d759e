package io.waybill.web.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** The supported content codings of a request body (RFC 9110, section 8.4.1). */
enum ContentEncoding {
  IDENTITY,
  GZIP,
  DEFLATE;

  private static final int BUFFER_BYTES = 8192;

  /** Parses a Content-Encoding header. Returns empty if its codings are not supported. */
  static Optional<ContentEncoding> parseHeader(String header) {
    List<String> codings =
        Arrays.stream(header.toLowerCase(Locale.ROOT).split(","))
            .map(String::strip)
            .filter(coding -> !coding.isEmpty() && !coding.equals("identity"))
            .toList();
    return switch (String.join(",", codings)) {
      case "" -> Optional.of(IDENTITY);
      case "gzip", "x-gzip" -> Optional.of(GZIP);
      case "deflate" -> Optional.of(DEFLATE);
      default -> Optional.empty();
    };
  }

  InputStream decodeStream(InputStream encoded) throws IOException {
    return switch (this) {
      case IDENTITY -> encoded;
      case GZIP -> new GZIPInputStream(encoded, BUFFER_BYTES);
      case DEFLATE -> new StrictInflaterStream(encoded);
    };
  }

  /** The superclass reports end of stream at a preset dictionary, and ignores trailing bytes. */
  private static final class StrictInflaterStream extends InflaterInputStream {
    StrictInflaterStream(InputStream encoded) {
      super(encoded);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int byteCount = super.read(buffer, offset, length);
      if (byteCount < 0 && (!inf.finished() || inf.getRemaining() > 0 || in.read() >= 0)) {
        throw new ZipException("expected exactly one zlib stream with no preset dictionary");
      }
      return byteCount;
    }
  }
}
