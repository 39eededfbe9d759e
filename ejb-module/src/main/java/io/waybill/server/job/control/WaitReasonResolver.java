package io.waybill.server.job.control;

import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.QueueSettings;
import io.waybill.Right;
import io.waybill.Setting;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.text.Durations;
import io.waybill.server.job.hold.HoldReasons;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.ClusterView;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.WaitStatus;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains in one sentence why a job has not started. */
@ApplicationScoped
public class WaitReasonResolver {
  @Inject QueueRegistry queueRegistry;
  @Inject ClusterView clusterView;
  @Inject BrokerClient brokerClient;
  @Inject HoldReasons holdReasons;

  public String resolveReason(JobRecord job, Caller caller) {
    if (job.state().isFinished() || job.state() == JobState.RUNNING) {
      return "It is not waiting: its state is %s.".formatted(job.state());
    } else if (!caller.hasRight(Right.VIEW, job.queue())) {
      return "It is %s. The reason requires the right view on %s."
          .formatted(job.state(), job.queue());
    }
    QueueDefinition definition = queueRegistry.findQueue(job.queue()).orElse(null);
    if (definition == null) {
      return "Its queue %s has been deleted.".formatted(job.queue());
    }
    return holdReasons
        .describeHold(job.id(), caller)
        .orElseGet(() -> describeQueueWait(job, definition));
  }

  private String describeQueueWait(JobRecord job, QueueDefinition definition) {
    String queue = definition.name();
    QueueSettings settings = definition.settings();
    WaitStatus status =
        WaitStatus.decode(
            brokerClient.sendRequest(
                replyTo -> new BrokerCommand.DescribeWait(queue, job.id(), replyTo)));
    return switch (status.reason()) {
      case NOT_QUEUED ->
          "The scheduler of %s does not have it: it is passing through the intake, or its history is behind."
              .formatted(queue);
      case DELIVERED -> "It has been delivered to a worker or client, and is about to start.";
      case DUE_TIME ->
          "It is due at %s."
              .formatted(Instant.ofEpochMilli(status.dueAt()).truncatedTo(ChronoUnit.SECONDS));
      case PAUSED -> describePause(queue, definition.pauseReason());
      case ORDER_KEY ->
          "It is behind job %s, which has the same order key.".formatted(status.keyHolder());
      case KEY_CONCURRENCY ->
          "Its fairness key is at the queue's concurrencyPerKey of %d running jobs."
              .formatted(settings.number(Setting.CONCURRENCY_PER_KEY));
      case KEY_RATE ->
          "Its fairness key is at the queue's rateLimitPerKey of %s."
              .formatted(describeRate(settings, Setting.RATE_LIMIT_PER_KEY));
      case CONCURRENCY ->
          "Clients hold %d jobs of its queue, which is its concurrency, with %s ahead of it."
              .formatted(settings.number(Setting.CONCURRENCY), describeJobsAhead(status));
      case NO_MATCHING_SELECTOR ->
          "It waits for a client to take it: no selector of the connected clients matches it.";
      case NO_CONSUMER, RATE, READY -> describeConsumerWait(job, definition, status);
    };
  }

  /** Adds what only the nodes know: their circuit breakers and their slots. */
  private String describeConsumerWait(
      JobRecord job, QueueDefinition definition, WaitStatus status) {
    String queue = definition.name();
    QueueSettings settings = definition.settings();
    boolean pull = settings.flag(Setting.PULL);
    String tripReason = clusterView.findCircuitBreakerReason(queue);
    int saturatedSlotCount =
        pull ? 0 : clusterView.countSlotsIfSaturated(queue, settings.number(Setting.CONCURRENCY));
    if (tripReason != null) {
      return describePause(queue, tripReason);
    } else if (!pull && status.reason() == WaitStatus.Reason.NO_CONSUMER) {
      return "There is no worker for its action \"%s\" on %s.".formatted(job.action(), queue);
    } else if (saturatedSlotCount > 0) {
      return "All %d slots of its queue are busy, with %s ahead of it."
          .formatted(saturatedSlotCount, describeJobsAhead(status));
    } else if (status.reason() == WaitStatus.Reason.RATE) {
      return "Its queue has a rate limit of %s, with %s ahead of it."
          .formatted(describeRate(settings, Setting.RATE_LIMIT), describeJobsAhead(status));
    }
    return (pull
            ? "It waits for a client to take it, with %s ahead of it."
            : "It waits for a free slot of its worker, with %s ahead of it.")
        .formatted(describeJobsAhead(status));
  }

  private static String describePause(String queue, @Nullable String reason) {
    return "Its queue %s is paused (%s)."
        .formatted(queue, Objects.requireNonNullElse(reason, "by the broker's administrator"));
  }

  private static String describeRate(QueueSettings settings, Setting rateLimit) {
    return "%d in %s"
        .formatted(
            settings.number(rateLimit), Durations.format(settings.duration(Setting.RATE_PERIOD)));
  }

  private static String describeJobsAhead(WaitStatus status) {
    int count = status.aheadCount();
    return (count < Limits.COUNTED_MATCHES ? "" : "at least ")
        + count
        + (count == 1 ? " job" : " jobs");
  }
}
