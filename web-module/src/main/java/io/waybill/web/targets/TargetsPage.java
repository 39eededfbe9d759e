package io.waybill.web.targets;

import io.waybill.Targets;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.KeyValueField;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import io.waybill.web.queue.QueuesPage;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Lists, creates and deletes the servers that the built-in actions may reach. */
@WebServlet("/targets/*")
public class TargetsPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final KeyValueField HEADERS = new KeyValueField("header", ":");

  @Inject transient Targets targets;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    if (isDeletion(pageContext)) {
      pageContext.renderConfirmation(
          "Delete " + targets.get(pageContext.getPathSegment(0)).name(),
          "Jobs that name this target will fail from then on.",
          PageUrls.buildUrl("targets"));
    } else {
      renderPage(pageContext, Form.of(Map.of()));
    }
  }

  private void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.renderTemplate("targets/list", Map.of("targets", targets.list(), "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    if (isDeletion(pageContext)) {
      targets.delete(pageContext.getPathSegment(0));
      pageContext.redirectWithSuccess(PageUrls.buildUrl("targets"), "Deleted the target.");
      return;
    }
    var settings = new HashMap<String, String>();
    pageContext
        .request()
        .getParameterMap()
        .keySet()
        .forEach(field -> settings.put(field, pageContext.getParameter(field)));
    settings.remove("name");
    settings.remove(HEADERS.field());
    try {
      settings.putAll(HEADERS.parseSettings(pageContext));

      pageContext.redirectWithSuccess(
          PageUrls.buildUrl("targets"),
          "Saved " + targets.put(QueuesPage.parseNewName(pageContext), settings).name() + ".");
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }

  private static boolean isDeletion(PageContext pageContext) {
    return pageContext.getPathSegment(1).equals("delete");
  }
}
