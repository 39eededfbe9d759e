package io.waybill.server.monitoring.vitals;

import io.waybill.server.monitoring.vitals.BrokerMonitor.Sample;
import io.waybill.wire.command.BrokerMetrics;
import io.waybill.wire.command.BrokerMetrics.QueueLoad;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Derives lag and stall durations from the broker's counters, by recording when each value was
 * observed.
 */
final class LagCalculator {
  private record CounterSample(Instant observedAt, long count) {}

  private final QueueLag ledgerLag = new QueueLag();
  private final QueueLag backlogLag = new QueueLag();

  /** For each queue whose consumers hold jobs: the acknowledged count. */
  private final Plateaus stalls = new Plateaus();

  /** For each queue with a startable job: the start count. */
  private final Plateaus idlePeriods = new Plateaus();

  Sample createSample(Instant now, BrokerMetrics brokerMetrics) {
    return new Sample(
        now,
        brokerMetrics,
        Collections.max(
            List.of(
                ledgerLag.computeLag(now, brokerMetrics.ledger()),
                backlogLag.computeLag(now, brokerMetrics.ledgerBacklog()))),
        stalls.computeDurations(
            now,
            brokerMetrics.queues().stream().filter(load -> load.deliveringCount() > 0),
            QueueLoad::acknowledgedCount),
        idlePeriods.computeDurations(
            now,
            brokerMetrics.queues().stream()
                .filter(load -> !load.scheduler().startableActions().isEmpty()),
            load -> load.scheduler().startCount()));
  }

  /** How long a counter of each queue has been unchanged, while that queue was in every sample. */
  private static final class Plateaus {
    private Map<String, CounterSample> startsByQueue = Map.of();

    Map<String, Duration> computeDurations(
        Instant now, Stream<QueueLoad> loads, ToLongFunction<QueueLoad> counter) {
      Map<String, CounterSample> newStarts = new HashMap<>();
      Map<String, Duration> durations = new HashMap<>();
      loads.forEach(load -> {
        CounterSample start = startsByQueue.get(load.queue());
        if (start == null || start.count != counter.applyAsLong(load)) {
          start = new CounterSample(now, counter.applyAsLong(load));
        }
        newStarts.put(load.queue(), start);
        durations.put(load.queue(), Duration.between(start.observedAt, now));
      });
      startsByQueue = newStarts;
      return durations;
    }
  }

  /** The age of one queue's oldest unacknowledged message. */
  private static final class QueueLag {
    /**
     * The queue's received message count at each time, for messages that are not all acknowledged
     * yet.
     */
    private final Deque<CounterSample> receivedSamples = new ArrayDeque<>();

    private long acknowledgedCount;

    Duration computeLag(Instant now, QueueLoad load) {
      // A broker that restarts counts from zero again.
      if (load.messageCount() == 0 || load.acknowledgedCount() < acknowledgedCount) {
        receivedSamples.clear();
      }
      acknowledgedCount = load.acknowledgedCount();
      long total = load.acknowledgedCount() + load.messageCount();
      if (receivedSamples.isEmpty() || receivedSamples.getLast().count < total) {
        receivedSamples.add(new CounterSample(now, total));
      }
      while (!receivedSamples.isEmpty() && receivedSamples.getFirst().count <= acknowledgedCount) {
        receivedSamples.removeFirst();
      }
      return receivedSamples.isEmpty()
          ? Duration.ZERO
          : Duration.between(receivedSamples.getFirst().observedAt, now);
    }
  }
}
