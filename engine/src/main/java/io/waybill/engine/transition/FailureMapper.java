package io.waybill.engine.transition;

import io.waybill.Failure;
import io.waybill.Limits;
import io.waybill.internal.text.Strings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Maps a worker's exception to a {@link Failure}. The root cause comes first, so that truncation
 * cannot remove it.
 */
public final class FailureMapper {
  private static final int MAX_CAUSES = 20;
  private static final Pattern PLATFORM_CLASSES =
      Pattern.compile(
          "(java|javax|jakarta|jdk|sun|org\\.(jboss|wildfly|hibernate|postgresql|h2|apache|eclipse)|com\\.(sun|arjuna))\\..*");
  // Waybill's code creates exceptions and reads bodies on behalf of the worker, so its frames are
  // not
  // the call site.
  private static final Pattern WAYBILL_CLASSES =
      Pattern.compile("io\\.waybill\\.((engine|wire|security|internal)\\..*|[^.]*)");
  private static final Pattern CONTAINER_CLASSES =
      Pattern.compile("org\\.jboss\\.(as|invocation|weld)\\..*|jdk\\.internal\\.reflect\\..*");

  private FailureMapper() {}

  public static Failure toFailure(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable cause = thrown;
        cause != null && !chain.contains(cause) && chain.size() < MAX_CAUSES;
        cause = cause.getCause()) {
      // The container's wrapper exception adds no information to its cause.
      if (cause.getCause() == null || !cause.getClass().getName().startsWith("jakarta.ejb.")) {
        chain.addFirst(cause);
      }
    }
    var trace = new StringBuilder();
    for (Throwable cause : chain) {
      trace
          .append(trace.isEmpty() ? "" : "Wrapped in: ")
          .append(cause.getClass().getName())
          .append(": ")
          .append(getTruncatedMessage(cause))
          .append('\n');
      Arrays.stream(cause.getStackTrace())
          .dropWhile(frame -> WAYBILL_CLASSES.matcher(frame.getClassName()).matches())
          .takeWhile(frame -> !frame.getClassName().startsWith("io.waybill.engine.dispatch."))
          .filter(frame -> !CONTAINER_CLASSES.matcher(frame.getClassName()).matches())
          .forEach(frame -> trace.append("\tat ").append(formatFrame(frame)).append('\n'));
    }
    Throwable rootCause = chain.isEmpty() ? thrown : chain.getFirst();
    String callSite =
        Arrays.stream(rootCause.getStackTrace())
            .filter(frame -> !PLATFORM_CLASSES.matcher(frame.getClassName()).matches())
            .filter(frame -> !WAYBILL_CLASSES.matcher(frame.getClassName()).matches())
            .findFirst()
            .map(FailureMapper::formatFrame)
            .orElse("");
    return new Failure(
        rootCause.getClass().getName(),
        callSite,
        getTruncatedMessage(rootCause),
        Strings.truncate(trace.toString(), Limits.ERROR_LENGTH));
  }

  private static String getTruncatedMessage(Throwable thrown) {
    return Strings.truncate(
        Objects.requireNonNullElse(thrown.getMessage(), ""), Limits.LINE_LENGTH);
  }

  private static String formatFrame(StackTraceElement frame) {
    return "%s.%s(%s:%d)"
        .formatted(
            frame.getClassName(),
            frame.getMethodName(),
            frame.getFileName(),
            frame.getLineNumber());
  }
}
