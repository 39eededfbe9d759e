package io.waybill.web.http;

import io.undertow.servlet.handlers.ServletRequestContext;
import io.waybill.WaybillException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One request's share of the upload budgets, which is released when its thread returns. */
public final class UploadScope {
  private static final ScopedValue<UploadScope> CURRENT = ScopedValue.newInstance();
  private static final Duration HEAP_TIMEOUT = Duration.ofSeconds(20);
  private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final long SMALL_RESERVATION_BYTES = 1 << 20;

  // Two heap budgets, so that a small send never waits behind a large one.
  private static final UploadBudget SMALL_UPLOADS =
      new UploadBudget("heap", MAX_HEAP_BYTES / 32, HEAP_TIMEOUT);
  private static final UploadBudget LARGE_UPLOADS =
      new UploadBudget("heap", MAX_HEAP_BYTES / 4, HEAP_TIMEOUT);

  // No timeout: requests that each hold a part and wait for more would deadlock.
  private static final UploadBudget DISK =
      new UploadBudget("temporary files", 2L << 30, Duration.ZERO);

  private static final int MAX_FORM_BYTES = 2 << 20;
  private static final int MAX_ANONYMOUS_FORM_BYTES = 32 << 10;
  private static final int HEAP_BYTES_PER_FORM_BYTE = 16;

  private final ContentEncoding encoding;
  private final List<Runnable> cleanups = new ArrayList<>();

  private UploadScope(ContentEncoding encoding) {
    this.encoding = encoding;
  }

  /** Runs the chain in a new scope, or responds with 415 if the body cannot be decoded. */
  public static void runChain(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String codings = joinHeaders(request, "Content-Encoding");
    String transferCodings = joinHeaders(request, "Transfer-Encoding");
    ContentEncoding encoding = ContentEncoding.parseHeader(codings).orElse(null);
    if (encoding == null) {
      response.setHeader("Accept-Encoding", "gzip, deflate");
      String detail = "Content-Encoding \"%s\" is not supported; use gzip, deflate or none";
      new Problem(415, detail.formatted(codings), null).writeTo(response);
    } else if (!transferCodings.isEmpty() && !transferCodings.equalsIgnoreCase("chunked")) {
      String detail = "Transfer-Encoding \"%s\" is not supported; use chunked or none";
      new Problem(400, detail.formatted(transferCodings), null).writeTo(response);
    } else {
      new UploadScope(encoding).callChain(request, response, chain);
    }
  }

  private void callChain(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    try {
      ScopedValue.where(CURRENT, this)
          .call(() -> {
            chain.doFilter(request, response);
            return this;
          });
    } catch (IOException | ServletException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new ServletException(e);
    } finally {
      releaseAll();
    }
  }

  /** Releases the current request's reservations early, if this thread has a scope. */
  static void releaseCurrent() {
    if (CURRENT.isBound()) {
      CURRENT.get().releaseAll();
    }
  }

  private void releaseAll() {
    while (!cleanups.isEmpty()) {
      cleanups.removeLast().run();
    }
  }

  private static String joinHeaders(HttpServletRequest request, String name) {
    return String.join(", ", Collections.list(request.getHeaders(name)));
  }

  /**
   * Checks a form and reserves heap for it. Call it before {@code getParameter}, which parses a
   * form body in memory whatever the request method is.
   */
  public static void admitForm(HttpServletRequest request) throws IOException {
    // An HTTP/2 request can have a body with neither Content-Length nor Transfer-Encoding.
    if (request.getContentType() == null
        || (request.getContentLengthLong() <= 0
            && ServletRequestContext.requireCurrent().getExchange().isRequestComplete())) {
      return;
    }
    try {
      getCurrent().reserveForm(request);
    } catch (WaybillException e) {
      // Once the stream has been requested, the container does not parse the body.
      var _ = request.getInputStream();
      throw e;
    }
  }

  private void reserveForm(HttpServletRequest request) {
    boolean anonymous = request.getUserPrincipal() == null;
    int maxBytes = anonymous ? MAX_ANONYMOUS_FORM_BYTES : MAX_FORM_BYTES;
    long length = request.getContentLengthLong();
    if (length < 0 || length > maxBytes || request.getHeader("Transfer-Encoding") != null) {
      throw WaybillException.tooLarge(
          "A form must have a Content-Length of at most %s. Use the HTTP API for more",
          anonymous ? (maxBytes >> 10) + " KiB" : (maxBytes >> 20) + " MiB");
    } else if (encoding != ContentEncoding.IDENTITY) {
      throw WaybillException.invalid("A form must have no Content-Encoding");
    }
    // An anonymous client must not be able to hold the budget with a slow upload.
    if (!anonymous) {
      reserveHeap(length * HEAP_BYTES_PER_FORM_BYTE);
    }
  }

  static UploadScope getCurrent() {
    return CURRENT.get();
  }

  ContentEncoding getEncoding() {
    return encoding;
  }

  void reserveHeap(long byteCount) {
    UploadBudget budget = byteCount <= SMALL_RESERVATION_BYTES ? SMALL_UPLOADS : LARGE_UPLOADS;
    addCleanup(budget.reserveBytes(byteCount));
  }

  void reserveDisk(long byteCount) {
    addCleanup(DISK.reserveBytes(byteCount));
  }

  void addCleanup(Runnable cleanup) {
    cleanups.add(cleanup);
  }
}
