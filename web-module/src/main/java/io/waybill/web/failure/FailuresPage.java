package io.waybill.web.failure;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.State;
import io.waybill.BulkOperations;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Lists the failure causes and the active bulk operations. */
@WebServlet("/failures")
public class FailuresPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient BulkOperations operations;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    List<BulkOperation> activeOperations =
        operations.list().stream()
            .filter(
                operation -> operation.state() == State.RUNNING || operation.state() == State.HELD)
            .toList();
    pageContext.renderTemplate(
        "failure/list",
        Map.of("causes", operations.causes(), "activeOperations", activeOperations));
  }
}
