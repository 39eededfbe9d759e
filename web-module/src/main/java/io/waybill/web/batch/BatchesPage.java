package io.waybill.web.batch;

import io.waybill.Batches;
import io.waybill.JobQuery;
import io.waybill.Jobs;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Shows what each batch queue has collected and the latest batches, and releases a batch. */
@WebServlet("/batches")
public class BatchesPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final JobQuery LATEST_BATCHES_QUERY =
      JobQuery.ALL.where(JobQuery.Field.KIND, "batch").page(null, 20);

  @Inject transient Batches batches;
  @Inject transient Jobs jobs;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    pageContext.renderTemplate(
        "batch/list",
        Map.of(
            "queues", batches.list(), "latestBatches", jobs.search(LATEST_BATCHES_QUERY).items()));
  }

  @Override
  protected void handlePost(PageContext pageContext) {
    pageContext.redirectWithSuccess(
        PageUrls.buildUrl("batches"),
        batches.release(pageContext.getParameter("queue")).isEmpty()
            ? "Nothing was collected."
            : "Released the collected jobs.");
  }
}
