package io.waybill.web.queue;

import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Lists the queues, and creates one. */
@WebServlet("/queues")
public class QueuesPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Queues queues;

  /** Returns the validated {@code name} field of a creation form. */
  public static String parseNewName(PageContext pageContext) {
    return ParameterParser.parseOptional(
            "name", pageContext.getParameter("name"), Names::requireValid)
        .orElseThrow(() -> ParameterParser.createMissingValueError("name"));
  }

  /** Creates a queue or subscription from a form. Fails if it already exists. */
  public static void createQueue(PageContext pageContext, Queues queues, String name) {
    if (queues.list().stream().anyMatch(queue -> queue.name().equalsIgnoreCase(name))) {
      throw WaybillException.conflict("%s exists already", name).inField("name");
    }
    QueueRecord queue =
        queues.put(
            name,
            Map.of(
                Setting.PULL.key(),
                pageContext.getParameter("pull"),
                Setting.SELECTOR.key(),
                pageContext.getParameter("selector")));
    pageContext.redirectWithSuccess(
        PageUrls.buildQueueUrl(queue.name()), "Created " + queue.name() + ".");
  }

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    renderPage(pageContext, Form.of(Map.of()));
  }

  private void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.renderTemplate(
        "queue/list",
        Map.of(
            "queues",
            queues.list().stream().filter(queue -> queue.topic() == null).toList(),
            "form",
            form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    try {
      createQueue(pageContext, queues, parseNewName(pageContext));
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }
}
