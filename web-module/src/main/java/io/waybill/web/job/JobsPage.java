package io.waybill.web.job;

import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.Jobs;
import io.waybill.Limits;
import io.waybill.WaybillException;
import io.waybill.server.facade.JobsBean;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Searches the history, and applies actions to the selected jobs. */
@WebServlet("/jobs")
public class JobsPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Jobs jobs;
  @Inject transient JobsBean jobsBean;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    try {
      JobQuery query =
          SearchQueryParser.addFilter(
              SearchQueryParser.parse(pageContext.getParameter("q"), pageContext.getClock()),
              "state",
              pageContext.getParameter("state"),
              pageContext.getClock());
      boolean historyCurrent = jobsBean.isHistoryCurrent(query);
      var list =
          new JobList(
              query,
              jobs.search(
                  query.page(
                      ParameterParser.stripToNull(pageContext.getParameter("cursor")),
                      query.limit())),
              jobsBean.countStates(query),
              historyCurrent);
      pageContext.renderTemplate("job/list", Map.of("form", Form.of(Map.of()), "list", list));
    } catch (WaybillException e) {
      pageContext.renderTemplate("job/list", Map.of("form", Form.fromError(pageContext, e)));
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) {
    JobCommand command = JobCommand.fromKey(pageContext.getParameter("command"));
    List<JobId> ids =
        pageContext.getParameterValues("id").stream().distinct().map(JobId::parse).toList();
    if (ids.size() > Limits.PAGE_SIZE) {
      throw WaybillException.tooLarge("A selection holds at most %d jobs", Limits.PAGE_SIZE);
    }
    command.applyToAll(
        jobs, ids, pageContext, PageUrls.toLocalUrl(pageContext.getParameter("back")));
  }
}
