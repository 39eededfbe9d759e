package io.waybill.campaign.app;

import io.waybill.Job;
import io.waybill.Outcome;
import io.waybill.Waybill;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;

/** Fills a queue with jobs that cannot start, and times the starts of runnable jobs beside them. */
@WebServlet({"/backlog/fill", "/backlog/probe"})
public class BacklogServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final int JOBS_PER_COMMIT = 1000;
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(30);

  @Inject private transient Waybill waybill;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String queue = request.getParameter("queue");
    int jobCount = Integer.parseInt(request.getParameter("count"));
    if (request.getServletPath().endsWith("/fill")) {
      sendCopies(createJob(queue, request), jobCount);
    } else {
      printStartLatencies(queue, jobCount, response.getWriter());
    }
  }

  private static Job createJob(String queue, HttpServletRequest request) {
    Job job = Job.of(queue, request.getParameter("action"), "held");
    String orderKey = request.getParameter("orderKey");
    String delay = request.getParameter("delay");
    job = orderKey == null ? job : job.withOrderKey(orderKey);
    return delay == null ? job : job.withDelay(Duration.parse(delay));
  }

  private void sendCopies(Job job, int jobCount) {
    for (int remaining = jobCount; remaining > 0; remaining -= JOBS_PER_COMMIT) {
      waybill.sendAll(Collections.nCopies(Math.min(remaining, JOBS_PER_COMMIT), job));
    }
  }

  /** Prints nanoseconds, one job per line. A job that does not start counts for all later ones. */
  private void printStartLatencies(String queue, int jobCount, PrintWriter output) {
    boolean isBlocked = false;
    for (int i = 0; i < jobCount; i++) {
      if (!isBlocked
          && waybill.request(
                  Job.of(queue, "probe", Long.toString(System.nanoTime())), PROBE_TIMEOUT)
              instanceof Outcome.Succeeded outcome) {
        output.println(outcome.as(String.class));
      } else {
        isBlocked = true;
        output.println(PROBE_TIMEOUT.toNanos());
      }
    }
  }
}
