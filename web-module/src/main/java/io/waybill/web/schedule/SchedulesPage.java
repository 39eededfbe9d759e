package io.waybill.web.schedule;

import io.waybill.Schedules;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.queue.QueuesPage;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Lists the schedules, and creates one. */
@WebServlet("/schedules")
public class SchedulesPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Schedules schedules;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    renderPage(pageContext, Form.of(Map.of()));
  }

  private void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.renderTemplate(
        "schedule/list", Map.of("schedules", schedules.list(), "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    try {
      String name = QueuesPage.parseNewName(pageContext);
      if (schedules.list().stream().anyMatch(schedule -> schedule.name().equalsIgnoreCase(name))) {
        throw WaybillException.conflict("%s exists already", name).inField("name");
      }
      SchedulePage.saveSchedule(pageContext, schedules, name, Map.of());
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }
}
