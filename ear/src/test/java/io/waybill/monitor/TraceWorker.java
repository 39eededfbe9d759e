package io.waybill.monitor;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Trace;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.Transactional;
import java.io.IOException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional worker that sends a child, and a servlet that acts from inside the server. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class TraceWorker implements Worker {
  @Inject Waybill waybill;

  @Action(name = "beget", queue = "family-*")
  public String sendChildJob(Attempt attempt) {
    return waybill.send(Job.of(attempt.queue(), "tell", "")).toString();
  }

  @Action(name = "tell", queue = "family-*")
  public String getTrace(Attempt attempt) {
    return attempt.trace().map(Trace::toString).orElse("no trace");
  }

  @WebServlet("/inside")
  public static class InServerServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Inject transient TransactionalSender sender;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      String reserve = request.getParameter("reserve");
      if (reserve != null) {
        System.setProperty("waybill.disk-reserve", reserve);
      } else {
        response.getWriter().print(sender.send(request.getParameter("queue")));
      }
    }
  }

  @Dependent
  public static class TransactionalSender {
    @Inject Waybill waybill;

    @Transactional
    public String send(String queue) {
      try {
        return waybill.send(Job.of(queue, "echo", "x")).toString();
      } catch (WaybillException e) {
        return e.getMessage();
      }
    }
  }
}
