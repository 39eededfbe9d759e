package io.waybill.server.queue;

import io.waybill.JobState;
import io.waybill.QueueRecord;
import io.waybill.Setting;
import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.runtime.cluster.ClusterView;
import io.waybill.wire.address.Addresses;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds queue records from the current state of the history and the engine. */
@ApplicationScoped
public class QueueRecordMapper {
  @Inject JobRepository jobRepository;
  @Inject JobSearcher jobSearcher;
  @Inject ClusterView clusterView;

  public List<QueueRecord> toRecords(List<QueueDefinition> definitions) {
    Map<String, List<Partition>> partitions =
        jobRepository.listPartitions().stream().collect(Collectors.groupingBy(Partition::queue));
    return definitions.stream()
        .map(definition ->
            toRecord(definition, partitions.getOrDefault(definition.name(), List.of())))
        .toList();
  }

  private QueueRecord toRecord(QueueDefinition definition, List<Partition> partitions) {
    Map<JobState, Long> counts = JobSearcher.createZeroCounts();
    partitions.forEach(
        partition -> counts.merge(partition.state(), partition.jobCount(), Long::sum));
    List<Partition> waitingPartitions =
        partitions.stream().filter(partition -> partition.state() == JobState.WAITING).toList();
    RoutingTable routingTable = clusterView.getRoutingTable(definition.name());
    boolean pull = definition.settings().flag(Setting.PULL);
    return new QueueRecord(
        definition.name(),
        Addresses.findTopic(definition.name()),
        Addresses.ofQueue(definition.name()),
        definition.settings(),
        definition.pauseReason() == null
            ? clusterView.findCircuitBreakerReason(definition.name())
            : definition.pauseReason(),
        counts,
        waitingPartitions.isEmpty() ? null : jobSearcher.findOldestSubmission(waitingPartitions),
        pull ? List.of() : routingTable.describeWorkers(),
        waitingPartitions.stream()
            .map(Partition::action)
            .filter(action -> !pull && !routingTable.hasHandler(action))
            .distinct()
            .sorted()
            .toList());
  }
}
