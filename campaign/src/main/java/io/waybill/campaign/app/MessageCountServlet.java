package io.waybill.campaign.app;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Returns the embedded broker's own count of a queue's jobs, which the history does not affect. */
@WebServlet("/message-count")
public class MessageCountServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final String QUEUE_PREFIX =
      "jboss.as:subsystem=messaging-activemq,server=default,runtime-queue=jms.queue.waybill.";

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      var queue = new ObjectName(QUEUE_PREFIX + request.getParameter("queue"));
      response
          .getWriter()
          .print(ManagementFactory.getPlatformMBeanServer().getAttribute(queue, "messageCount"));
    } catch (JMException e) {
      throw new ServletException(e);
    }
  }
}
