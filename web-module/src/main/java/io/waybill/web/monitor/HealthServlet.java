package io.waybill.web.monitor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.monitoring.health.HealthCheckResult;
import io.waybill.server.monitoring.health.HealthChecker;
import io.waybill.server.security.caller.Caller;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;

/** Unauthenticated health probes in the MicroProfile Health format, without details. */
@WebServlet({"/health", HealthServlet.READINESS_PATH})
public class HealthServlet extends HttpServlet {
  static final String READINESS_PATH = "/health/ready";

  private static final long serialVersionUID = 1L;
  private static final long CACHE_TTL_NANOS = 1_000_000_000;

  @Inject transient HealthChecker healthChecker;
  @Inject transient TimeSource clock;

  // The monitor makes concurrent probes share one run of the checks. Nothing else acquires it.
  @GuardedBy("this")
  private transient List<HealthCheckResult> cachedResults = List.of();

  @GuardedBy("this")
  private long checkedAtNanos;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    List<HealthCheckResult> results =
        request.getServletPath().equals(READINESS_PATH)
            ? List.of(healthChecker.checkBroker())
            : getAllResults();
    boolean up = results.stream().allMatch(HealthCheckResult::isUp);
    var checksJson = Json.createArrayBuilder();
    for (HealthCheckResult result : results) {
      checksJson.add(
          Json.createObjectBuilder()
              .add("name", result.name())
              .add("status", formatStatus(result.isUp())));
    }
    response.setStatus(up ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    response.setContentType(MediaType.APPLICATION_JSON);
    response
        .getWriter()
        .print(
            Json.createObjectBuilder()
                .add("status", formatStatus(up))
                .add("checks", checksJson)
                .build());
  }

  // The endpoint is unauthenticated, so results are cached to bound the database load.
  private synchronized List<HealthCheckResult> getAllResults() {
    if (cachedResults.isEmpty() || clock.nanoTime() - checkedAtNanos > CACHE_TTL_NANOS) {
      cachedResults = healthChecker.runChecks(Caller.WAYBILL);
      checkedAtNanos = clock.nanoTime();
    }
    return cachedResults;
  }

  private static String formatStatus(boolean up) {
    return up ? "UP" : "DOWN";
  }
}
