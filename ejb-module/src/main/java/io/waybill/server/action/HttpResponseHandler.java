package io.waybill.server.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Limits;
import io.waybill.Verdict;
import io.waybill.internal.text.Strings;
import io.waybill.internal.time.TimeSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/**
 * One response. Its status alone decides the job's outcome: a 2xx means that the server accepted
 * the request, so no failure to read the body may cause a second request.
 */
final class HttpResponseHandler {
  private static final int MAX_BODY_BYTES = 8 << 20;
  private static final int MAX_EXCERPT_LENGTH = 500;
  private static final String TRUNCATION_PARAMETER = "; truncated=true";

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final HttpResponse head;
  private final TimeSource clock;

  HttpResponseHandler(HttpResponse head, TimeSource clock) {
    this.head = head;
    this.clock = clock;
  }

  /** Reads to the end of {@code in}, and throws at the size limit. */
  void readBody(InputStream in) throws IOException {
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      int remaining = MAX_BODY_BYTES - bytes.size();
      bytes.write(buffer, 0, Math.min(count, remaining));
      if (count > remaining) {
        throw new IOException(
            "the body exceeds the limit of %d MiB".formatted(MAX_BODY_BYTES >> 20));
      }
    }
  }

  /**
   * Returns the job's result, or throws the verdict for a status other than 2xx.
   *
   * @param readError why the body is incomplete, if it is
   * @param redactor removes the target's secrets from a body that an error message quotes
   */
  Body toResult(Attempt attempt, Optional<String> readError, UnaryOperator<String> redactor) {
    attempt.log("HTTP " + head.getCode());
    if (head.getCode() / 100 != 2) {
      throw toVerdict(redactor);
    }
    byte[] body = bytes.toByteArray();
    String type =
        findHeader("Content-Type")
            .filter(text -> text.length() + TRUNCATION_PARAMETER.length() <= Limits.LINE_LENGTH)
            .orElse(null);
    if (readError.isEmpty()) {
      return body.length == 0 ? Body.NONE : Body.of(Body.Kind.BYTES, type, body);
    }
    attempt.log("The result is truncated to %d bytes: %s".formatted(body.length, readError.get()));
    return Body.of(
        Body.Kind.BYTES,
        Objects.requireNonNullElse(type, ContentTypes.BINARY) + TRUNCATION_PARAMETER,
        body);
  }

  private Verdict toVerdict(UnaryOperator<String> redactor) {
    int status = head.getCode();
    String detail =
        status / 100 == 3
            ? "a redirect is not followed"
            : Strings.truncate(redactor.apply(bytes.toString(UTF_8)).strip(), MAX_EXCERPT_LENGTH);
    String reason = "The target answered " + status + (detail.isEmpty() ? "" : ": " + detail);
    if (status < 500 && status != 408 && status != 429) {
      return new Verdict(Verdict.Kind.GIVE_UP, reason, Duration.ZERO);
    }
    return new Verdict(
        Verdict.Kind.RETRY,
        reason,
        RetryAfter.parseDelay(findHeader("Retry-After").orElse(""), clock.instant()));
  }

  private Optional<String> findHeader(String name) {
    return Optional.ofNullable(head.getFirstHeader(name)).map(Header::getValue);
  }
}
