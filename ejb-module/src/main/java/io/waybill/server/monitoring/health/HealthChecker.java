package io.waybill.server.monitoring.health;

import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.server.action.TargetRegistry;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.ledger.SendThrottle;
import io.waybill.server.history.store.ParkedEventRepository;
import io.waybill.server.monitoring.vitals.BrokerMonitor;
import io.waybill.server.monitoring.vitals.BrokerMonitor.Sample;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks the health of the server as a whole. A queue's own warnings are in its record. */
@ApplicationScoped
public class HealthChecker {
  private static final Duration MAX_LEDGER_LAG = Duration.ofSeconds(2);
  private static final Duration MAX_BACKLOG_LAG = Duration.ofSeconds(30);

  /** The end of the warning about parked events, which the overview page links. */
  public static final String PARKED_EVENTS_ADVICE =
      "An administrator can replay or discard them at /waybill/parked-events.";

  @Inject LedgerBarrier ledgerBarrier;
  @Inject SendThrottle sendThrottle;
  @Inject ParkedEventRepository parkedEventRepository;
  @Inject BrokerMonitor brokerMonitor;
  @Inject StallDetector stallDetector;
  @Inject QueueRegistry queueRegistry;
  @Inject TargetRegistry targets;

  /** Returns no warnings to a caller that has the view right on no queue. */
  public List<String> getWarnings(Caller caller) {
    return !caller.hasRightOnAny(Right.VIEW)
        ? List.of()
        : Stream.of(
                runChecks(caller).stream().flatMap(check -> check.problems().stream()),
                getSendWarnings(caller),
                getThrottleWarnings(caller),
                getBatchScheduleWarnings(caller))
            .flatMap(warnings -> warnings)
            .toList();
  }

  /** These fail no check: slowing the senders is the intended response to overload. */
  private Stream<String> getThrottleWarnings(Caller caller) {
    return sendThrottle.getThrottledQueues().stream()
        .filter(queue -> caller.hasRight(Right.VIEW, queue))
        .sorted()
        .map(queue ->
            "Sends to %s are slowed until the history catches up. Its counts and lists are behind."
                .formatted(queue));
  }

  /** These fail no check: one queue's setting must not mark the server as down. */
  private Stream<String> getBatchScheduleWarnings(Caller caller) {
    return queueRegistry.listQueues().stream()
        .filter(queue -> caller.hasRight(Right.VIEW, queue.name()))
        .flatMap(queue -> BatchScheduleWarnings.findWarning(queue).stream());
  }

  /** These fail no check: one client's error must not mark the server as down. */
  private Stream<String> getSendWarnings(Caller caller) {
    try {
      return SendWarnings.createWarnings(brokerMonitor.getSample().brokerMetrics().sends(), caller);
    } catch (WaybillException reportedByBrokerCheck) {
      return Stream.empty();
    }
  }

  /**
   * Runs the checks that are currently possible: most need the broker, and the ledger check also
   * needs the database. A queue is named only if the caller may view it.
   */
  public List<HealthCheckResult> runChecks(Caller caller) {
    HealthCheckResult brokerResult = checkBroker();
    List<HealthCheckResult> checks = new ArrayList<>(List.of(brokerResult));
    List<String> databaseProblems = new ArrayList<>();
    long parkedCount = 0;
    try {
      parkedCount = parkedEventRepository.countParkedEvents();
    } catch (WaybillException e) {
      databaseProblems.add(e.getMessage() + " Jobs still run, and the history will catch up.");
    }
    checks.add(new HealthCheckResult("database", databaseProblems));
    try {
      Sample sample = brokerMonitor.getSample();
      String rejectionReason = sample.brokerMetrics().disk().rejectionReason();
      checks.add(
          new HealthCheckResult(
              "disk", rejectionReason == null ? List.of() : List.of(rejectionReason)));
      checks.add(stallDetector.checkQueues(sample, caller));
      if (databaseProblems.isEmpty()) {
        checks.add(checkLedger(parkedCount, sample.ledgerLag()));
      }
    } catch (WaybillException e) {
      checks.set(0, createBrokerFailure(e));
    }
    List<String> loadErrors = targets.getLoadErrors();
    if (!loadErrors.isEmpty()) {
      List<String> summary = List.of(loadErrors.size() + " stored targets cannot be loaded.");
      checks.add(new HealthCheckResult("targets", caller.isAdministrator() ? loadErrors : summary));
    }
    return checks;
  }

  /** Checks whether this node can accept and run jobs, which requires only the broker. */
  public HealthCheckResult checkBroker() {
    try {
      brokerMonitor.getSample();
      return new HealthCheckResult("broker", List.of());
    } catch (WaybillException e) {
      return createBrokerFailure(e);
    }
  }

  private static HealthCheckResult createBrokerFailure(WaybillException cause) {
    return new HealthCheckResult("broker", List.of(String.valueOf(cause.getMessage())));
  }

  private HealthCheckResult checkLedger(long parkedCount, Duration ledgerLag) {
    List<String> problems = new ArrayList<>();
    if (parkedCount > 0) {
      problems.add(
          "%d ledger events could not be written. %s".formatted(parkedCount, PARKED_EVENTS_ADVICE));
    }
    boolean backlogLate = ledgerLag.compareTo(MAX_BACKLOG_LAG) > 0;
    if (backlogLate || !ledgerBarrier.tryFlush(FlushScope.UNDEFERRED, MAX_LEDGER_LAG)) {
      problems.add(
          "The history is more than %d seconds behind. Jobs still run, and it will catch up."
              .formatted((backlogLate ? MAX_BACKLOG_LAG : MAX_LEDGER_LAG).toSeconds()));
    }
    return new HealthCheckResult("ledger", problems);
  }
}
