package io.waybill.campaign.app;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Returns the ids in the server's transaction log, one per line. */
@WebServlet("/transaction-log")
public class TransactionLogServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final String LOG = "jboss.as:subsystem=transactions,log-store=log-store";

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    MBeanServer mbeanServer = ManagementFactory.getPlatformMBeanServer();
    try {
      mbeanServer.invoke(new ObjectName(LOG), "probe", null, null);
      for (ObjectName entry :
          mbeanServer.queryNames(new ObjectName(LOG + ",transactions=*"), null)) {
        response.getWriter().println(entry.getKeyProperty("transactions"));
      }
    } catch (JMException e) {
      throw new ServletException(e);
    }
  }
}
