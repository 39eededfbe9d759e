package io.waybill.web.bulk;

import io.waybill.BulkOperation;
import io.waybill.BulkOperations;
import io.waybill.WaybillException;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;

/** Confirms one bulk operation, shows its progress, releases it after its trial, and stops it. */
@WebServlet("/bulk/*")
public class OperationPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final int DEFAULT_TRIAL_SIZE = 10;

  @Inject transient BulkOperations operations;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    BulkOperation operation = operations.get(parseOperationId(pageContext));
    renderPage(
        pageContext,
        operation,
        Form.of(
            Map.of(
                "tryFirst",
                operation.total() > DEFAULT_TRIAL_SIZE ? "" + DEFAULT_TRIAL_SIZE : "",
                "perSecond",
                operation.perSecond() == 0 ? "" : "" + operation.perSecond())));
  }

  private static void renderPage(PageContext pageContext, BulkOperation operation, Form form)
      throws IOException {
    pageContext.renderTemplate(
        operation.state() == BulkOperation.State.PREVIEW ? "bulk/preview" : "bulk/operation",
        Map.of("operation", operation, "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    UUID id = parseOperationId(pageContext);
    try {
      switch (pageContext.getParameter("command")) {
        case "confirm" ->
            operations.confirm(
                id, parseNumber(pageContext, "tryFirst"), parseNumber(pageContext, "perSecond"));
        case "release" -> operations.release(id, parseNumber(pageContext, "perSecond"));
        case "stop" -> operations.stop(id);
        default -> throw pageContext.createNotFoundError();
      }
      pageContext.redirect(PageUrls.buildUrl("bulk/" + id));
    } catch (WaybillException e) {
      renderPage(pageContext, operations.get(id), Form.fromError(pageContext, e));
    }
  }

  private static int parseNumber(PageContext pageContext, String field) {
    return ParameterParser.parseOptionalInt(field, pageContext.getParameter(field)).orElse(0);
  }

  private static UUID parseOperationId(PageContext pageContext) {
    try {
      return UUID.fromString(pageContext.getPathSegment(0));
    } catch (IllegalArgumentException e) {
      throw pageContext.createNotFoundError();
    }
  }
}
