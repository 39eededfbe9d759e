package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.Right;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.server.facade.JobCompletionBean;
import io.waybill.server.facade.JobRelationsBean;
import io.waybill.server.job.group.JobRelations;
import io.waybill.server.security.caller.Caller;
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

/** Shows one job's details, and handles the actions on it. */
@WebServlet("/jobs/*")
public class JobPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Jobs jobs;
  @Inject transient Queues queues;
  @Inject transient JobLookup jobLookup;
  @Inject transient JobCompletionBean jobCompletion;
  @Inject transient JobRelationsBean jobRelations;
  @Inject transient Waybill waybill;
  @Inject transient WorkflowForms workflowForms;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    JobRecord job = jobLookup.getJob(JobLookup.parseJobId(pageContext.getPathSegment(0)));
    Caller viewer = pageContext.getCaller();
    boolean readable =
        viewer.hasRight(Right.VIEW_BODIES, job.queue()) || jobCompletion.isReadable(job.id());
    switch (pageContext.getPathSegment(1)) {
      case "" ->
          pageContext.renderTemplate(
              "job/job",
              Map.of(
                  "job",
                  job,
                  "waitReason",
                  isWaiting(job) ? jobs.why(job.id()) : "",
                  "body",
                  readable ? createBodyPreview(job) : new Preview.Forbidden(),
                  "result",
                  readable
                      ? Preview.of(job.result(), () -> jobs.result(job.id()))
                      : new Preview.Forbidden(),
                  "children",
                  jobs.search(JobQuery.ALL.where(Field.PARENT, job.id().toString()).fromOldest()),
                  "workflow",
                  readWorkflow(job.id()),
                  "destinations",
                  listMoveTargets(job, viewer)));
      case "edit" -> {
        viewer.requireRight(Right.SEND, job.queue());
        pageContext.renderTemplate(
            "job/edit", Map.of("job", job, "form", Form.of(Map.of("body", getEditableText(job)))));
      }
      case "restart" -> workflowForms.confirmRestart(pageContext, job);
      default -> throw pageContext.createNotFoundError();
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    JobId id = JobLookup.parseJobId(pageContext.getPathSegment(0));
    switch (pageContext.getPathSegment(1)) {
      case "" -> runCommand(pageContext, id);
      case "edit" -> resendJob(pageContext, jobLookup.getJob(id));
      case "signal" -> workflowForms.sendSignal(pageContext, jobLookup.getJob(id));
      case "restart" -> workflowForms.restartJob(pageContext, jobLookup.getJob(id));
      default -> throw pageContext.createNotFoundError();
    }
  }

  private JobWorkflow readWorkflow(JobId id) {
    JobRelations relations = jobRelations.getRelations(id);
    return new JobWorkflow(
        jobs.listSteps(id),
        jobs.listSignals(id),
        relations,
        DependencyGraph.create(relations, waybill::find));
  }

  private void runCommand(PageContext pageContext, JobId id) {
    try {
      if (pageContext.getParameter("command").equals("move")) {
        pageContext.redirectWithSuccess(
            PageUrls.buildJobUrl(id),
            "Moved to "
                + jobs.move(
                        id, ParameterParser.requireText("queue", pageContext.getParameter("queue")))
                    .queue()
                + ".");
      } else {
        JobCommand command = JobCommand.fromKey(pageContext.getParameter("command"));
        boolean stillRunning =
            command.applyToJob(jobs, id).state() == JobState.RUNNING
                && command == JobCommand.CANCEL;
        pageContext.redirectWithSuccess(
            PageUrls.buildJobUrl(id),
            stillRunning ? "Asked the job to stop." : command.pastTenseLabel + " the job.");
      }
    } catch (WaybillException e) {
      pageContext.redirectWithError(PageUrls.buildJobUrl(id), String.valueOf(e.getMessage()));
    }
  }

  private void resendJob(PageContext pageContext, JobRecord job) throws IOException {
    try {
      String text = pageContext.getTextareaValue("body", getEditableText(job));
      Body body = EditedBody.encodeText(job.body().kind(), job.body().contentType(), text);
      pageContext.redirectWithSuccess(
          PageUrls.buildJobUrl(jobs.resend(job.id(), body)),
          "Sent this copy. The original is unchanged.");
    } catch (WaybillException e) {
      pageContext.renderTemplate(
          "job/edit", Map.of("job", job, "form", Form.fromError(pageContext, e)));
    }
  }

  private Preview createBodyPreview(JobRecord job) {
    return Preview.of(job.body(), () -> jobs.body(job.id()));
  }

  private String getEditableText(JobRecord job) {
    Preview body = createBodyPreview(job);
    if (body instanceof Preview.TextContent textPreview && textPreview.editable()) {
      return textPreview.text();
    } else if (body instanceof Preview.Forbidden) {
      throw WaybillException.forbidden("Editing requires the right view-bodies on %s", job.queue());
    }
    throw WaybillException.conflict(
        "Only text can be edited here. Download the body, and post the new one to /waybill/api/jobs/%s/resend",
        job.id());
  }

  private static boolean isWaiting(JobRecord job) {
    return !job.state().isFinished() && job.state() != JobState.RUNNING;
  }

  private List<String> listMoveTargets(JobRecord job, Caller viewer) {
    if (!isWaiting(job) || !viewer.hasRight(Right.OPERATE, job.queue())) {
      return List.of();
    }
    return queues.list().stream()
        .filter(queue -> queue.topic() == null)
        .map(QueueRecord::name)
        .filter(name -> !name.equalsIgnoreCase(job.queue()) && viewer.hasRight(Right.SEND, name))
        .toList();
  }
}
