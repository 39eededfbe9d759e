package io.waybill.server.job.hold;

import io.waybill.internal.text.Names;
import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.job.hold.HoldRepository.NewHold;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage;
import io.waybill.wire.message.SendStageCodec;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Stores holds for the messages that the plugin diverted. Their jobs are already recorded in the
 * ledger.
 */
@ApplicationScoped
public class HoldWriter {
  @Inject HoldRepository holdRepository;
  @Inject HoldWakeups holdWakeups;

  /** Idempotent: a redelivered message has no effect. */
  public void addHolds(List<ClientMessage> messages) {
    if (messages.isEmpty()) {
      return;
    }
    Map<UUID, ClientMessage> newMessages = new LinkedHashMap<>();
    messages.forEach(message -> newMessages.put(JobMetadata.of(message).id().uuid(), message));
    holdRepository.saveHolds(newMessages.values().stream().map(HoldWriter::toNewHold).toList());
    holdWakeups.notifyListener();
  }

  private static NewHold toNewHold(ClientMessage message) {
    JobMetadata job = JobMetadata.of(message);
    var stage = SendStageCodec.readIntake(message);
    String target = stage.targetAddress();
    // A hold with a timestamp before its job's last change would be treated as stale.
    if (message.getObjectProperty(InternalProperties.CLOCK) instanceof Long brokerTime) {
      HybridClock.advanceTo(brokerTime);
    }
    long now = HybridClock.nextTimestamp();
    HoldCondition condition = stage instanceof SendStage.BatchHold ? null : HoldCondition.find(job);
    return new NewHold(
        job.id(),
        message.getMessageID(),
        condition == null ? new HoldCondition.Batch() : condition,
        Addresses.toQueueName(target, target),
        Names.toKey(job.action()),
        Math.max(0, job.run()),
        now,
        Math.max(now, job.dueAt() * 1000),
        job.attempt(),
        job.headers());
  }
}
