package io.waybill.web.http;

import io.waybill.WaybillException;
import jakarta.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An RFC 9457 problem document, which may name the invalid field. */
public record Problem(int status, String detail, @Nullable String field) {
  private static final String MEDIA_TYPE = "application/problem+json";
  private static final int STATUS_UNAVAILABLE = 503;
  private static final int RETRY_AFTER_SECONDS = 2;

  /**
   * Maps a Waybill or JAX-RS exception to its problem. Any other exception is logged, and its
   * message is not exposed.
   */
  public static Problem of(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof WaybillException error) {
        return new Problem(
            toHttpStatus(error.reason()), String.valueOf(error.getMessage()), error.field());
      }
    }
    if (thrown instanceof WebApplicationException error) {
      return of(error.getResponse().getStatus());
    }
    System.getLogger(Problem.class.getName()).log(Level.ERROR, "A request failed", thrown);
    return of(500);
  }

  /** Creates a problem with the default detail for {@code status}. */
  public static Problem of(int status) {
    String detail =
        switch (status) {
          case 400 -> "The request is malformed; check its address and its Content-Type";
          case 401 -> "Give a valid user name and password, or a token";
          case 403 -> "You are not allowed to do this";
          case 404 -> "There is nothing at this address";
          case 405 -> "This address does not take that method";
          case 406 -> "This call cannot answer in any type that the Accept header names";
          case 415 -> "This call cannot read that Content-Type";
          default -> "The request failed; the server's log has the cause";
        };
    return new Problem(status, detail, null);
  }

  private static int toHttpStatus(WaybillException.Reason reason) {
    return switch (reason) {
      case INVALID -> 400;
      case FORBIDDEN -> 403;
      case NOT_FOUND -> 404;
      case CONFLICT -> 409;
      case TOO_LARGE -> 413;
      case UNAVAILABLE -> STATUS_UNAVAILABLE;
    };
  }

  /** Returns the reason phrase of the status. */
  public String getTitle() {
    return Objects.toString(Response.Status.fromStatusCode(status), "Error");
  }

  /** Writes the problem to a request that has not reached a JAX-RS resource. */
  public void writeTo(HttpServletResponse response) throws IOException {
    setStatus(response);
    response.setContentType(MEDIA_TYPE);
    response.getOutputStream().write(toJsonBytes());
  }

  /** Sets the status code, with Retry-After for 503. */
  public void setStatus(HttpServletResponse response) {
    response.setStatus(status);
    if (status == STATUS_UNAVAILABLE) {
      response.setIntHeader(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
    }
  }

  Response.ResponseBuilder toResponseBuilder() {
    return Response.status(status)
        .type(MEDIA_TYPE)
        .header(HttpHeaders.RETRY_AFTER, status == STATUS_UNAVAILABLE ? RETRY_AFTER_SECONDS : null)
        .entity(toJsonBytes());
  }

  private byte[] toJsonBytes() {
    var json =
        Json.createObjectBuilder()
            .add("type", "about:blank")
            .add("title", getTitle())
            .add("status", status)
            .add("detail", detail);
    if (field != null) {
      json.add("field", field);
    }
    return json.build().toString().getBytes(StandardCharsets.UTF_8);
  }
}
