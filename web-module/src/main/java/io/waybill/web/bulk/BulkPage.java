package io.waybill.web.bulk;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.WaybillException;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.job.SearchQueryParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Previews a bulk operation on a search's matches, and lists the earlier ones. */
@WebServlet("/bulk")
public class BulkPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient BulkOperations operations;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    String search =
        pageContext.getParameter("q")
            + (pageContext.getParameter("state").isEmpty()
                ? ""
                : " state:" + pageContext.getParameter("state"));
    renderPage(
        pageContext,
        Form.of(Map.of("q", search.strip(), "kind", pageContext.getParameter("kind"))));
  }

  private void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.renderTemplate("bulk/list", Map.of("operations", operations.list(), "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    try {
      Kind kind = Kind.parse(pageContext.getParameter("kind"));
      BulkRequest request =
          BulkRequest.of(
                  kind,
                  SearchQueryParser.parse(pageContext.getParameter("q"), pageContext.getClock()))
              .to(ParameterParser.stripToNull(pageContext.getParameter("to")));
      pageContext.redirect(PageUrls.buildUrl("bulk/" + operations.preview(request).id()));
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }
}
