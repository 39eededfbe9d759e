package io.waybill.internal.binding;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Queue name patterns, in which {@code *} matches any text. */
public final class QueuePatterns {
  private QueuePatterns() {}

  /** Compiles a case-insensitive pattern. */
  public static Pattern compile(String queue) {
    return Pattern.compile(
        Arrays.stream(queue.strip().split("\\*", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining(".*")),
        Pattern.CASE_INSENSITIVE);
  }
}
