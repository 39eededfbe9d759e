package io.waybill.engine.transition;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.FailureHandler;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.Inbound;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends all of a job's failure handlers with its final transition. Each is held until those before
 * it have finished, which also orders handlers that an external consumer completes.
 */
final class FailureHandlerSender {
  private FailureHandlerSender() {}

  static BrokerTransaction createSends(
      JobMetadata job, JobState state, @Nullable String error, TimeSource clock) {
    var transaction = new BrokerTransaction();
    if (!DependencyPolicy.countsAsFailed(state)) {
      return transaction;
    }
    List<JobId> earlierIds = new ArrayList<>();
    for (FailureHandler handler : FailureHandlers.readHandlers(job.headers().values()).reversed()) {
      JobMetadata handlerJob =
          handler.createJob(job, state, Objects.requireNonNullElse(error, ""), clock.millis());
      if (!earlierIds.isEmpty()) {
        var condition = new HoldCondition.Completion(List.copyOf(earlierIds), 0);
        handlerJob = handlerJob.withHeaders(condition.addTo(handlerJob.headers()));
      }
      // An admitted job cannot fail the commit, and is recorded even if its queue was deleted.
      transaction.addMessage(
          Addresses.ofQueue(handler.queue()), handlerJob, handler.body(), Inbound.ADMITTED);
      earlierIds.add(handlerJob.id());
    }
    return transaction;
  }
}
