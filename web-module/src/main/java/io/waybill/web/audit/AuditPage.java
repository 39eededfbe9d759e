package io.waybill.web.audit;

import io.waybill.JobQuery;
import io.waybill.server.facade.AuditTrailBean;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Shows the audit trail, newest first. */
@WebServlet("/audit")
public class AuditPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient AuditTrailBean auditTrail;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    String user = pageContext.getParameter("user");
    String action = pageContext.getParameter("action");
    String subject = pageContext.getParameter("subject");
    String cursor = ParameterParser.stripToNull(pageContext.getParameter("cursor"));
    pageContext.renderTemplate(
        "audit/list",
        Map.of(
            "form", Form.of(Map.of("user", user, "action", action, "subject", subject)),
            "entries",
                auditTrail.searchEntries(user, action, subject, cursor, JobQuery.ALL.limit())));
  }
}
