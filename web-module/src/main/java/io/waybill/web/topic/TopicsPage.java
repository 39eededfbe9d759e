package io.waybill.web.topic;

import io.waybill.Queues;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import io.waybill.web.queue.QueuesPage;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Lists the topics, and creates one. */
@WebServlet("/topics")
public class TopicsPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Queues queues;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    renderPage(pageContext, Form.of(Map.of()));
  }

  private void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.renderTemplate("topic/list", Map.of("topics", Topic.listAll(queues), "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    try {
      String name = QueuesPage.parseNewName(pageContext);
      queues.putTopic(name);
      pageContext.redirectWithSuccess(
          PageUrls.buildTopicUrl(name), "The topic " + name + " is ready.");
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }
}
