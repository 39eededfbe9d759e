package io.waybill.web.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.waybill.server.security.caller.Caller;
import io.waybill.web.http.InstantParser;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import jakarta.ws.rs.NotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The request and response of one admin page call. */
public record PageContext(HttpServletRequest request, HttpServletResponse response) {
  private static final TemplateEngine TEMPLATE_ENGINE =
      TemplateEngine.createPrecompiled(null, ContentType.Html, PageContext.class.getClassLoader());
  private static final String FLASH_ATTRIBUTE = FlashMessage.class.getName();

  /** A flash message with the result of an action, shown once on the next page. */
  public record FlashMessage(String text, boolean isError) implements Serializable {}

  /** A query parameter or form field; empty if it is absent. */
  public String getParameter(String name) {
    return Objects.requireNonNullElse(request.getParameter(name), "");
  }

  /**
   * Returns a textarea's value with the line endings of {@code original}, since a browser submits
   * all of them as CRLF.
   */
  public String getTextareaValue(String name, String original) {
    return original.contains("\r\n")
        ? getParameter(name)
        : getParameter(name).replace("\r\n", "\n");
  }

  /** Every value of a repeated field. */
  public List<String> getParameterValues(String name) {
    String[] values = request.getParameterValues(name);
    return values == null ? List.of() : List.of(values);
  }

  /**
   * Returns the path segment at {@code index} below the servlet path, or an empty string if it is
   * absent.
   */
  public String getPathSegment(int index) {
    return Pattern.compile("/")
        .splitAsStream(Objects.requireNonNullElse(request.getPathInfo(), ""))
        .skip(index + 1L)
        .findFirst()
        .orElse("");
  }

  /** Creates the 404 error for an unknown path or form action. */
  public RuntimeException createNotFoundError() {
    return new NotFoundException();
  }

  /** Returns a clock in the viewer's time zone, which the page script adds to each form. */
  public Clock getClock() {
    return InstantParser.createClock(getParameter("zone"));
  }

  /** Returns the authenticated user's name, or an empty string. */
  public String getUserName() {
    return request.getUserPrincipal() == null ? "" : request.getUserPrincipal().getName();
  }

  /**
   * Returns the viewer, for hiding actions that it may not perform. The beans make the
   * authoritative check.
   */
  public Caller getCaller() {
    return Caller.ofUser(getUserName());
  }

  /** Returns this page's URL, for refreshing it. */
  public String getUrl() {
    return request.getRequestURI()
        + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
  }

  /** Renders a template, which also receives this context. */
  public void renderTemplate(String template, Map<String, Object> model) throws IOException {
    var parameters = new HashMap<>(model);
    parameters.put("pageContext", this);
    var html = new StringOutput();
    TEMPLATE_ENGINE.render(template + ".jte", parameters, html);
    response.setContentType("text/html;charset=UTF-8");
    response.getWriter().write(html.toString());
  }

  /** Renders a confirmation page for an action that a POST to the same URL performs. */
  public void renderConfirmation(String title, String consequence, String cancelUrl)
      throws IOException {
    renderTemplate(
        "page/confirm", Map.of("title", title, "consequence", consequence, "cancelUrl", cancelUrl));
  }

  /** Redirects with status 303. */
  public void redirect(String url) {
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader("Location", url);
  }

  /** Redirects with a success message. */
  public void redirectWithSuccess(String url, String text) {
    redirect(url, new FlashMessage(text, false));
  }

  /** Redirects with an error message. */
  public void redirectWithError(String url, String text) {
    redirect(url, new FlashMessage(text, true));
  }

  private void redirect(String url, FlashMessage flashMessage) {
    request.getSession().setAttribute(FLASH_ATTRIBUTE, flashMessage);
    redirect(url);
  }

  /**
   * Removes and returns the pending flash message. A background refresh leaves it for the next full
   * page load.
   */
  public @Nullable FlashMessage takeFlashMessage() {
    HttpSession session = request.getSession(false);
    if (session != null
        && request.getHeader("HX-Request") == null
        && session.getAttribute(FLASH_ATTRIBUTE) instanceof FlashMessage flashMessage) {
      session.removeAttribute(FLASH_ATTRIBUTE);
      return flashMessage;
    }
    return null;
  }
}
