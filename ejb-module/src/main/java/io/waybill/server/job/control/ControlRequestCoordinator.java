package io.waybill.server.job.control;

import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.hold.HoldReleaser;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Coordinates cancel and move requests. A request is stored first, and applied by the next
 * component that receives the job's message, so it takes effect exactly once, wherever the job is
 * and despite crashes.
 */
@ApplicationScoped
public class ControlRequestCoordinator implements PeriodicTask {
  @Inject ControlRequestRepository controlRequestRepository;
  @Inject Engine engine;
  @Inject BrokerClient brokerClient;
  @Inject JobRepository jobRepository;
  @Inject QueueRegistry queueRegistry;
  @Inject HoldReleaser holdReleaser;
  @Inject Cluster cluster;

  private final Map<JobId, ControlRequest> pendingRequests = new ConcurrentHashMap<>();

  private ReplicatedCache replicatedCache;

  @PostConstruct
  void initialize() {
    replicatedCache =
        cluster.createCache(PeerSubject.RELOAD_CONTROL_REQUESTS, this::reloadRequests);
  }

  /** Must be called before any job starts. */
  public void loadRequests() {
    replicatedCache.load();
    // A crash may have come between a request and its recall, and the broker forgets a recall.
    recallJobs(pendingRequests.values());
    cluster.addRejoinTask(() -> recallJobs(pendingRequests.values()));
  }

  private void reloadRequests() {
    Set<ControlRequest> stored = controlRequestRepository.findAll();
    applyLocally(stored.stream().filter(request -> !isPending(request)).toList());
    pendingRequests.values().stream()
        .filter(request -> !stored.contains(request))
        .forEach(this::removeRequest);
  }

  private boolean isPending(ControlRequest request) {
    return request.equals(pendingRequests.get(request.id()));
  }

  private void removeRequest(ControlRequest request) {
    pendingRequests.remove(request.id());
    engine.removeControlRequest(request);
  }

  /** Validates that jobs can be moved to {@code queue}, and returns its canonical name. */
  public String resolveMoveTarget(String queue) {
    String target = queueRegistry.getQueue(queue).name();
    if (Addresses.findTopic(target) != null) {
      throw WaybillException.invalid(
          "%s is a subscription, whose selector could drop the job; move it to a queue", target);
    }
    return target;
  }

  /** Requests that unfinished jobs be cancelled, or moved if {@code moveTo} is not null. */
  public void submitRequests(List<JobRow> rows, @Nullable String moveTo, String operator) {
    List<ControlRequest> requests =
        rows.stream()
            .map(row ->
                new ControlRequest(row.getJobId(), row.getQueue(), row.getRun(), moveTo, operator))
            .toList();
    // Every node has the requests before the recall, since any of them may receive the job.
    replicatedCache.runUpdate(() -> {
      controlRequestRepository.saveRequests(requests);
      applyLocally(requests);
    });
    recallJobs(requests);
    holdReleaser.applyControlRequests();
  }

  private void applyLocally(List<ControlRequest> requests) {
    requests.forEach(request -> pendingRequests.put(request.id(), request));
    requests.stream()
        .collect(Collectors.groupingBy(ControlRequest::queue))
        .forEach(engine::applyControlRequests);
  }

  private void recallJobs(Collection<ControlRequest> requests) {
    requests.stream()
        .collect(
            Collectors.groupingBy(
                ControlRequest::queue, Collectors.mapping(ControlRequest::id, Collectors.toList())))
        .forEach((queue, ids) -> brokerClient.executeCommand(new BrokerCommand.Recall(queue, ids)));
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("delete-control-requests", TaskSchedule.SHORT_PERIOD)
        .withIdleBackoff();
  }

  /** Deletes the requests that no longer apply. */
  @Override
  public void runTask() {
    if (pendingRequests.isEmpty()) {
      return;
    }
    List<ControlRequest> obsoleteRequests =
        jobRepository.find(pendingRequests.keySet()).stream()
            .flatMap(row ->
                Stream.ofNullable(pendingRequests.get(row.getJobId()))
                    .filter(request ->
                        row.getJobState().isFinished()
                            || row.getRun() != request.run()
                            || !row.getQueue().equals(request.queue())))
            .toList();
    if (!obsoleteRequests.isEmpty()) {
      replicatedCache.runUpdate(
          () -> deleteRequests(obsoleteRequests.stream().filter(this::isPending).toList()));
    }
  }

  private void deleteRequests(List<ControlRequest> obsoleteRequests) {
    controlRequestRepository.deleteRequests(obsoleteRequests);
    obsoleteRequests.forEach(this::removeRequest);
  }
}
