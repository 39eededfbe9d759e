package io.waybill.internal.binding;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Charset lookup and surrogate checks for converting between a body's text and its bytes. */
public final class TextEncoding {
  // MediaType.valueOf needs a Jakarta REST implementation, which remote clients do not have.
  private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*\"?([\\w.:-]+)");

  private TextEncoding() {}

  /** The content type's charset parameter, or null if it has none. */
  public static @Nullable String findCharsetName(@Nullable String contentType) {
    Matcher parameter = CHARSET.matcher(contentType == null ? "" : contentType);
    return parameter.find() ? parameter.group(1) : null;
  }

  /** The index of the first surrogate that is not part of a pair, or -1. UTF-8 cannot hold one. */
  public static int findUnpairedSurrogate(String text) {
    int index = 0;
    while (index < text.length()) {
      int codePoint = text.codePointAt(index);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        return index;
      }
      index += Character.charCount(codePoint);
    }
    return -1;
  }
}
