package io.waybill.web.overview;

import io.waybill.Queues;
import io.waybill.WaybillException;
import io.waybill.server.facade.ActivityBean;
import io.waybill.server.monitoring.health.HealthChecker;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The home page. It shows its warnings even when the history cannot be read. */
@WebServlet("")
public class OverviewPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Queues queues;
  @Inject transient HealthChecker healthChecker;
  @Inject transient ActivityBean activity;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    List<String> warnings = healthChecker.getWarnings(pageContext.getCaller());
    try {
      pageContext.renderTemplate(
          "overview/overview",
          Map.of(
              "warnings",
              warnings,
              "overview",
              new Overview(queues.list(), activity.getRecentRates())));
    } catch (WaybillException e) {
      pageContext.renderTemplate(
          "overview/overview",
          Map.of(
              "warnings", warnings.isEmpty() ? List.of(String.valueOf(e.getMessage())) : warnings));
    }
  }
}
