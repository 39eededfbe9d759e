package io.waybill.web.worker;

import io.waybill.server.facade.ConnectionsBean;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Shows the deployed workers and the connected clients. */
@WebServlet("/workers")
public class WorkersPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient ConnectionsBean connections;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    pageContext.renderTemplate(
        "worker/list",
        Map.of("workers", connections.listWorkers(), "clients", connections.listClients()));
  }
}
