package io.waybill.web.page;

import io.waybill.server.history.ledger.FlushOnceScope;
import io.waybill.web.http.Problem;
import io.waybill.web.http.UploadScope;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.WebApplicationException;
import java.io.IOException;
import java.util.Map;

/**
 * Base class for a page that renders on GET and handles forms on POST. An exception is rendered as
 * an error page.
 */
public abstract class AdminPage extends HttpServlet {
  private static final long serialVersionUID = 1L;

  /** Renders the page. */
  protected abstract void handleGet(PageContext pageContext) throws IOException;

  /** Handles the page's forms. */
  protected void handlePost(PageContext pageContext) throws IOException {
    throw new WebApplicationException(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
  }

  @Override
  protected final void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    var pageContext = new PageContext(request, response);
    try {
      UploadScope.admitForm(request);
      switch (request.getMethod()) {
        case "GET", "HEAD" -> FlushOnceScope.runInScope(() -> handleGet(pageContext));
        case "POST" -> handlePost(pageContext);
        default -> throw new WebApplicationException(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
      }
    } catch (RuntimeException e) {
      Problem problem = Problem.of(e);
      problem.setStatus(response);
      pageContext.renderTemplate("page/problem", Map.of("problem", problem));
    }
  }
}
