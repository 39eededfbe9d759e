package io.waybill.server.job.batch;

import io.waybill.BatchQueueRecord;
import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.job.hold.HoldReleaser;
import io.waybill.server.job.hold.HoldRepository;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Releases collected jobs: assigns them to a batch, then sends one job that represents the batch.
 */
@ApplicationScoped
public class BatchAssembler implements PeriodicTask {
  @Inject BatchRepository batchRepository;
  @Inject HoldRepository holdRepository;
  @Inject BrokerClient brokerClient;
  @Inject HoldReleaser holdReleaser;
  @Inject QueueRegistry queueRegistry;
  @Inject TimeSource clock;

  private long lastRunMicros;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("assemble-batches", TaskSchedule.SHORT_PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    lastRunMicros = HybridClock.nextTimestamp();
    for (PendingGroup group : findAllPendingGroups()) {
      QueueSettings settings = queueRegistry.getSettings(group.queue());
      if (!settings.collects()) {
        holdReleaser.releaseAll(
            () -> holdRepository.findCollected(group.queue()),
            holdReleaser::createReleaseTransition);
      } else if (group.jobCount() >= settings.batchSize()) {
        releaseBatches(
            group, group.jobCount() - group.jobCount() % settings.batchSize(), "waybill");
      } else if (BatchRules.getReleaseTime(settings, group.oldestReadyAt())
          .filter(time -> !time.isAfter(clock.instant()))
          .isPresent()) {
        releaseBatches(group, group.jobCount(), "waybill");
      }
    }
  }

  /** The next release time, or the time when a delayed job joins a group and may fill its batch. */
  @Override
  public Optional<Instant> findNextDueTime() {
    return Stream.concat(
            batchRepository.findNextReadyTime(lastRunMicros).stream(),
            findAllPendingGroups().stream()
                .flatMap(group ->
                    BatchRules.getReleaseTime(
                        queueRegistry.getSettings(group.queue()), group.oldestReadyAt())
                        .stream()))
        .min(Comparator.naturalOrder());
  }

  public List<BatchQueueRecord> describeQueues(List<QueueDefinition> definitions) {
    List<PendingGroup> groups = findAllPendingGroups();
    return definitions.stream()
        .map(definition ->
            describeQueue(
                definition,
                groups.stream().filter(group -> group.queue().equals(definition.name())).toList()))
        .toList();
  }

  private static BatchQueueRecord describeQueue(
      QueueDefinition definition, List<PendingGroup> groups) {
    Optional<Instant> oldestReadyAt =
        groups.stream().map(PendingGroup::oldestReadyAt).min(Comparator.naturalOrder());
    return new BatchQueueRecord(
        definition.name(),
        definition.settings(),
        groups.stream().mapToLong(PendingGroup::jobCount).sum(),
        oldestReadyAt.orElse(null),
        oldestReadyAt
            .flatMap(first -> BatchRules.getReleaseTime(definition.settings(), first))
            .orElse(null));
  }

  public long countCollected(String queue) {
    return findPendingGroups(queue).stream().mapToLong(PendingGroup::jobCount).sum();
  }

  public List<JobId> releaseBatches(String queue, String operator) {
    List<JobId> batches = new ArrayList<>();
    findPendingGroups(queue)
        .forEach(group -> batches.addAll(releaseBatches(group, group.jobCount(), operator)));
    return batches;
  }

  private List<JobId> releaseBatches(PendingGroup group, long jobCount, String releasedBy) {
    int batchSize = queueRegistry.getSettings(group.queue()).batchSize();
    List<JobId> batches = new ArrayList<>();
    for (long remaining = jobCount; remaining > 0; remaining -= batchSize) {
      int maxItems = (int) Math.min(remaining, batchSize);
      BatchRow batch = holdReleaser.callLocked(() -> releaseBatch(group, maxItems, releasedBy));
      if (batch.items > 0) {
        batches.add(batch.getJobId());
      }
    }
    return batches;
  }

  private BatchRow releaseBatch(PendingGroup group, int maxItems, String releasedBy) {
    var batch = new BatchRow();
    batch.id = JobIdGenerator.nextId().uuid();
    batch.queue = group.queue();
    batch.action = group.action();
    batch.releasedBy = releasedBy;
    batchRepository.insertWithMembers(batch, maxItems, HybridClock.nextTimestamp());
    if (batch.items > 0) {
      sendBatchJob(batch);
    }
    return batch;
  }

  void sendBatchJob(BatchRow batch) {
    Headers headers =
        Headers.NONE
            .withValue(InternalProperties.BATCH, true)
            .withValue(Property.LABEL, "Batch of " + batch.items);
    var job =
        new JobMetadata(
            batch.getJobId(), batch.action, batch.releasedBy, JobMetadata.NEW, 1, 0, headers);
    brokerClient.commit(
        new BrokerTransaction().addMessage(Addresses.ofQueue(batch.queue), job, Body.NONE));
  }

  private List<PendingGroup> findPendingGroups(String queue) {
    return findAllPendingGroups().stream().filter(group -> group.queue().equals(queue)).toList();
  }

  private List<PendingGroup> findAllPendingGroups() {
    return batchRepository.findPendingGroups(HybridClock.nextTimestamp());
  }
}
