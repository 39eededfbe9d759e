package io.waybill.web.group;

import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.web.job.GroupProgress;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Shows a job group's progress, failures and dependents, cancels it, and retries its failures. */
@WebServlet("/job-groups/*")
public class JobGroupPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final int MAX_ROWS = 20;

  @Inject transient Jobs jobs;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    JobId id = JobGroupsResource.parseGroupId(pageContext.getPathSegment(0));
    var progress = new GroupProgress(jobs.group(id));
    switch (pageContext.getPathSegment(1)) {
      case "" -> {
        JobQuery failures =
            JobQuery.ALL.where(Field.GROUP, id.toString()).in(GroupProgress.FAILURE_STATES);
        pageContext.renderTemplate(
            "group/group",
            Map.of(
                "progress",
                progress,
                "failures",
                progress.countFailures() == 0 ? List.of() : findJobs(failures),
                "dependents",
                findJobs(JobQuery.ALL.where(Field.AFTER, id.toString()))));
      }
      case "cancel" -> {
        pageContext.getCaller().requireRightOnAny(Right.OPERATE);
        pageContext.renderConfirmation(
            "Cancel the job group",
            progress.formatSummary()
                + ". This cancels the unfinished jobs, and any that they add to the group.",
            PageUrls.buildJobGroupUrl(id));
      }
      default -> throw pageContext.createNotFoundError();
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) {
    JobId id = JobGroupsResource.parseGroupId(pageContext.getPathSegment(0));
    String groupUrl = PageUrls.buildJobGroupUrl(id);
    try {
      switch (pageContext.getPathSegment(1)) {
        case "cancel" -> {
          jobs.cancelGroup(id);
          pageContext.redirectWithSuccess(groupUrl, "Cancelling the group's unfinished jobs.");
        }
        case "retry" -> {
          jobs.retryGroup(id);
          pageContext.redirectWithSuccess(groupUrl, "Retrying the group's failures.");
        }
        default -> throw pageContext.createNotFoundError();
      }
    } catch (WaybillException e) {
      pageContext.redirectWithError(groupUrl, String.valueOf(e.getMessage()));
    }
  }

  private List<JobRecord> findJobs(JobQuery query) {
    return jobs.search(query.page(null, MAX_ROWS)).items();
  }
}
