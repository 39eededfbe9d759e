package io.waybill.web.connect;

import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Shows client code for the selected queue in several languages. */
@WebServlet("/connect")
public class ConnectPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final int BROKER_PORT =
      Integer.getInteger("waybill.broker-port", 61616)
          + Integer.getInteger("jboss.socket.binding.port-offset", 0);

  @Inject transient Queues queues;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    List<QueueRecord> plainQueues =
        queues.list().stream().filter(queue -> queue.topic() == null).toList();
    if (plainQueues.isEmpty()) {
      pageContext.renderTemplate(
          "connect/connect",
          Map.of("queues", plainQueues, "selectedQueue", "", "samples", List.of()));
      return;
    }
    QueueRecord queue =
        pageContext.getParameter("queue").isBlank()
            ? plainQueues.getFirst()
            : queues.get(pageContext.getParameter("queue"));
    HttpServletRequest request = pageContext.request();
    Map<String, String> values =
        Map.of(
            "api",
                request.getScheme()
                    + "://"
                    + request.getServerName()
                    + ":"
                    + request.getServerPort()
                    + PageUrls.buildUrl("api"),
            "broker", "tcp://" + request.getServerName() + ":" + BROKER_PORT,
            "user", pageContext.getUserName(),
            "queue", queue.name(),
            "address", queue.address());
    pageContext.renderTemplate(
        "connect/connect",
        Map.of(
            "queues",
            plainQueues,
            "selectedQueue",
            queue.name(),
            "samples",
            CodeSample.loadSamples(queue, values)));
  }
}
