package io.waybill.server.monitoring.health;

import io.waybill.Right;
import io.waybill.Setting;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.text.Durations;
import io.waybill.server.monitoring.vitals.BrokerMonitor.Sample;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.command.BrokerMetrics.QueueLoad;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the queues that make no progress although they should. */
@ApplicationScoped
public class StallDetector {
  private static final Duration MAX_IDLE_TIME = Duration.ofSeconds(10);

  @Inject QueueRegistry queueRegistry;
  @Inject Engine engine;

  /** A queue is named only if the caller may view it. */
  HealthCheckResult checkQueues(Sample sample, Caller caller) {
    return new HealthCheckResult(
        "consumers",
        sample.brokerMetrics().queues().stream()
            .sorted(Comparator.comparing(QueueLoad::queue))
            .map(load -> findProblem(load, sample, caller))
            .filter(Objects::nonNull)
            .toList());
  }

  private @Nullable String findProblem(QueueLoad load, Sample sample, Caller caller) {
    boolean visible = caller.hasRight(Right.VIEW, load.queue());
    String name = visible ? load.queue() : "a queue";
    if (load.scheduler().error() != null) {
      return "The scheduler of %s has stopped. Its jobs are kept; restart the broker.%s"
          .formatted(name, visible ? " " + load.scheduler().error() : "");
    }
    QueueDefinition definition = queueRegistry.findQueue(load.queue()).orElse(null);
    if (definition == null || definition.pauseReason() != null) {
      return null;
    }
    Duration stallLimit = definition.settings().duration(Setting.STALL_TIME);
    Duration stallTime = sample.stallDurations().getOrDefault(load.queue(), Duration.ZERO);
    if (!stallLimit.isZero() && stallTime.compareTo(stallLimit) > 0) {
      return "The consumers of %s hold jobs, and have finished none for %s."
          .formatted(name, formatSeconds(stallTime));
    }
    Duration idleTime = sample.idleDurations().getOrDefault(load.queue(), Duration.ZERO);
    return idleTime.compareTo(MAX_IDLE_TIME) > 0 && hasIdleWorker(load)
        ? "No job of %s has started for %s, although one can run and its worker has a free slot."
            .formatted(name, formatSeconds(idleTime))
        : null;
  }

  private boolean hasIdleWorker(QueueLoad load) {
    return load.scheduler().startableActions().stream()
        .anyMatch(action -> engine.getIdleTime(load.queue(), action).compareTo(MAX_IDLE_TIME) > 0);
  }

  private static String formatSeconds(Duration time) {
    return Durations.format(Duration.ofSeconds(time.toSeconds()));
  }
}
