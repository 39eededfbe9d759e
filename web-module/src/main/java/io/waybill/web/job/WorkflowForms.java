package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Right;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Map;

/** Handles the job page's forms that send a signal and restart from a step. */
@ApplicationScoped
public class WorkflowForms {
  @Inject Waybill waybill;
  @Inject Jobs jobs;

  void sendSignal(PageContext pageContext, JobRecord job) throws IOException {
    try {
      String name = ParameterParser.requireText("name", pageContext.getParameter("name")).strip();
      // Waybill.signal ignores a repeated signal, which the page must not report as delivered.
      if (jobs.listSignals(job.id()).stream()
          .anyMatch(signal -> Names.toKey(signal.name()).equals(Names.toKey(name)))) {
        throw WaybillException.conflict(
                "The job already has the signal \"%s\", and keeps the first of each name", name)
            .inField("name");
      }
      String text = pageContext.getTextareaValue("body", "");
      waybill.signal(job.id(), name, text.isEmpty() ? Body.NONE : Body.text(text, null));
      pageContext.redirectWithSuccess(
          PageUrls.buildJobUrl(job.id()), "Sent the signal \"%s\".".formatted(name));
    } catch (WaybillException e) {
      pageContext.renderTemplate(
          "job/signalError", Map.of("job", job, "form", Form.fromError(pageContext, e)));
    }
  }

  void confirmRestart(PageContext pageContext, JobRecord job) throws IOException {
    pageContext.getCaller().requireRight(Right.OPERATE, job.queue());
    pageContext.renderConfirmation(
        "Restart the job",
        "Step \"%s\" and all later steps run again. Their results and signals are deleted."
            .formatted(getStepName(pageContext)),
        PageUrls.buildJobUrl(job.id()));
  }

  void restartJob(PageContext pageContext, JobRecord job) {
    String jobUrl = PageUrls.buildJobUrl(job.id());
    try {
      String stepName = getStepName(pageContext);
      jobs.restartFromStep(job.id(), stepName);
      pageContext.redirectWithSuccess(jobUrl, "Restarted from step \"%s\".".formatted(stepName));
    } catch (WaybillException e) {
      pageContext.redirectWithError(jobUrl, String.valueOf(e.getMessage()));
    }
  }

  private static String getStepName(PageContext pageContext) {
    return ParameterParser.requireText("step", pageContext.getParameter("step"));
  }
}
