package io.waybill.server.history.retention;

import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import java.time.Duration;
import java.util.Optional;

/** The server-wide retention periods, from system properties. Empty means forever. */
public record RetentionPeriods(Optional<Duration> auditTrail, Optional<Duration> logFiles) {
  /** Throws if a value is invalid. The logs of a shared WildFly are not Waybill's to delete. */
  public static RetentionPeriods readSystemProperties() {
    return new RetentionPeriods(
        readPeriod("waybill.audit-retention", "400d"),
        readPeriod("waybill.log-retention", "forever"));
  }

  private static Optional<Duration> readPeriod(String property, String defaultValue) {
    String value = System.getProperty(property, defaultValue).strip();
    if (value.equalsIgnoreCase("forever")) {
      return Optional.empty();
    }
    try {
      Duration period = Durations.parse(value);
      if (period.isZero()) {
        throw WaybillException.invalid("the period must be positive; write forever for no limit");
      }
      return Optional.of(period);
    } catch (WaybillException e) {
      throw e.inField(property);
    }
  }
}
