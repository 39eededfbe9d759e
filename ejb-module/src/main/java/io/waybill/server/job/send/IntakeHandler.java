package io.waybill.server.job.send;

import io.waybill.Body;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ChunkHandler;
import io.waybill.engine.client.ChunkHandler.Item;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.hold.HoldWriter;
import io.waybill.server.job.send.KeyClaimRepository.Claim;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Duplicate;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import io.waybill.wire.message.SendStage.KeyClaim;
import io.waybill.wire.message.SendStageCodec;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Admits one send per idempotency key. It processes only committed sends, so a send that rolls back
 * claims no key, and no consumer ever sees a duplicate. Jobs that must be held also pass through
 * it.
 */
@ApplicationScoped
public class IntakeHandler {
  private static final long RECHECK_DELAY_MILLIS = 500;

  /** How long a publication's key is retained if no subscription received a job. */
  private static final Duration UNUSED_KEY_TTL = Duration.ofDays(30);

  private record IntakeJob(Item item, Intake stage, JobMetadata metadata) {
    static IntakeJob of(Item item) {
      return new IntakeJob(
          item, SendStageCodec.readIntake(item.message()), JobMetadata.of(item.message()));
    }

    UUID getJobId() {
      return metadata.id().uuid();
    }

    long getMessageId() {
      return item.message().getMessageID();
    }
  }

  @Inject KeyClaimRepository keyClaims;
  @Inject BrokerClient brokerClient;
  @Inject JobRepository jobRepository;
  @Inject BodyStore bodyStore;
  @Inject QueueRegistry queueRegistry;
  @Inject HoldWriter holdWriter;
  @Inject TimeSource clock;

  public ConsumerLoop start() {
    return new ConsumerLoop(
        brokerClient,
        Addresses.INTAKE,
        () -> new ChunkHandler(Addresses.LEDGER, this::processItems));
  }

  private BrokerTransaction processItems(List<Item> items) {
    List<IntakeJob> jobs = items.stream().map(IntakeJob::of).toList();
    Map<UUID, Long> claimingMessageIds = claimKeys(jobs);
    var transaction = new BrokerTransaction();
    List<ClientMessage> heldMessages = new ArrayList<>();
    for (IntakeJob job : jobs) {
      String target = job.stage.targetAddress();
      switch (IntakeDecision.decideTransition(
          job.stage, job.metadata, job.getMessageId(), claimingMessageIds.get(job.getJobId()))) {
        case HOLD -> heldMessages.add(job.item.message());
        case ADMIT ->
            transaction.addMessage(target, job.metadata, job.item.body(), Inbound.ADMITTED);
        case REPLY_TO_DUPLICATE -> transaction.addAll(replyToDuplicate(job.metadata, target));
        case DISCARD -> {}
      }
    }
    holdWriter.addHolds(heldMessages);
    return transaction;
  }

  private Map<UUID, Long> claimKeys(List<IntakeJob> jobs) {
    List<UUID> keyedJobIds = new ArrayList<>();
    List<Claim> claims = new ArrayList<>();
    for (IntakeJob job : jobs) {
      switch (job.stage) {
        case KeyClaim _ when job.metadata.headers().getIdempotencyKey() == null -> {}
        case KeyClaim(String target) -> {
          Instant expiresAt =
              target.startsWith(Addresses.TOPIC_PREFIX)
                  ? clock.instant().plus(UNUSED_KEY_TTL)
                  : null;
          keyedJobIds.add(job.getJobId());
          claims.add(new Claim(job.getJobId(), job.getMessageId(), expiresAt));
        }
        // A key may expire while a duplicate is waiting; the duplicate must not then become a job.
        case Duplicate _ -> keyedJobIds.add(job.getJobId());
        case DependencyHold _, BatchHold _ -> {}
      }
    }
    return keyedJobIds.isEmpty() ? Map.of() : keyClaims.claimKeys(keyedJobIds, claims);
  }

  /** A duplicate with a reply address receives the original job's outcome once it is available. */
  private BrokerTransaction replyToDuplicate(JobMetadata duplicate, String target) {
    JobRow row = jobRepository.find(duplicate.id()).orElse(null);
    if (row != null && row.getJobState().isFinished()) {
      var transitions =
          new JobTransitions(
              row.getQueue(),
              queueRegistry.getSettings(row.getQueue()),
              duplicate,
              Body.NONE,
              clock);
      return transitions.createReply(
          row.getJobState(),
          bodyStore.readResult(row),
          JobRecordMapper.getErrorSummary(row),
          duplicate.headers().hasExpired(clock));
    } else if (duplicate.headers().hasExpired(clock)) {
      return new BrokerTransaction();
    }
    return new BrokerTransaction()
        .addMessage(
            Addresses.INTAKE,
            Body.NONE,
            message -> {
              duplicate.withAttempt(1, clock.millis() + RECHECK_DELAY_MILLIS).writeTo(message);
              SendStageCodec.writeStage(new Duplicate(target), message.setExpiration(0));
            });
  }
}
