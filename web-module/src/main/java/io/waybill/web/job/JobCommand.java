package io.waybill.web.job;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.WaybillException;
import io.waybill.web.page.DisplayFormat;
import io.waybill.web.page.PageContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The operator actions on a job, available on its page and for a selection of jobs. */
public enum JobCommand {
  RUN_NOW("Cleared the delay of"),
  RETRY("Retried"),
  CANCEL("Cancelled"),
  DISMISS("Dismissed");

  final String pastTenseLabel;

  JobCommand(String pastTenseLabel) {
    this.pastTenseLabel = pastTenseLabel;
  }

  static JobCommand fromKey(String key) {
    return Arrays.stream(values())
        .filter(command -> command.getKey().equals(key))
        .findAny()
        .orElseThrow(() ->
            WaybillException.invalid(
                "\"%s\" is not a job command; use one of %s",
                key, Arrays.stream(values()).map(JobCommand::getKey).toList()));
  }

  /** Returns the value used in forms. */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether to offer this action for {@code job}. The bean makes the authoritative check. */
  public boolean isApplicableTo(JobRecord job) {
    return switch (this) {
      case RUN_NOW -> Kind.RUN_NOW.appliesTo(job.state());
      case RETRY -> Kind.RETRY.appliesTo(job.state());
      case CANCEL -> Kind.CANCEL.appliesTo(job.state());
      case DISMISS -> Kind.DISMISS.appliesTo(job.state()) && !job.dismissed();
    };
  }

  /**
   * Applies this action to each job that allows it, then redirects to {@code returnUrl} with a
   * summary.
   */
  void applyToAll(Jobs jobs, List<JobId> ids, PageContext pageContext, String returnUrl) {
    var errors = new ArrayList<String>();
    for (JobId id : ids) {
      try {
        applyToJob(jobs, id);
      } catch (WaybillException e) {
        errors.add(e.getMessage());
      }
    }
    String summary =
        pastTenseLabel + " " + DisplayFormat.formatCount(ids.size() - errors.size(), "job") + ".";
    if (errors.isEmpty()) {
      pageContext.redirectWithSuccess(returnUrl, summary);
    } else {
      pageContext.redirectWithError(
          returnUrl,
          summary
              + " Left "
              + DisplayFormat.formatCount(errors.size(), "job")
              + " unchanged. "
              + errors.getFirst());
    }
  }

  JobRecord applyToJob(Jobs jobs, JobId id) {
    return switch (this) {
      case RUN_NOW -> jobs.runNow(id);
      case RETRY -> jobs.retry(id);
      case CANCEL -> jobs.cancel(id);
      case DISMISS -> jobs.dismiss(id);
    };
  }
}
