package io.waybill.server.monitoring.health;

import java.util.List;

/** The result of one component's health check. Each problem is a sentence for an operator. */
public record HealthCheckResult(String name, List<String> problems) {
  public boolean isUp() {
    return problems.isEmpty();
  }
}
