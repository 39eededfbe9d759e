package io.waybill.server.job.hold;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HoldCondition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes what a held job waits for, with nothing about jobs that the viewer may not see. */
@ApplicationScoped
public class HoldReasons {
  private static final int MAX_LISTED_DEPENDENCIES = 3;

  @Inject HoldRepository holdRepository;
  @Inject HoldReleaser holdReleaser;
  @Inject JobRepository jobRepository;
  @Inject DependencyReader dependencyReader;

  /** One sentence, or empty if the job is not held. */
  public Optional<String> describeHold(JobId id, Caller viewer) {
    return holdRepository
        .findHold(id)
        .flatMap(hold -> holdReleaser.joinJobs(List.of(hold)).stream().findFirst())
        .map(job -> describeHold(job, viewer));
  }

  private String describeHold(HeldJob job, Caller viewer) {
    return switch (job.getCondition()) {
      case HoldCondition.Batch _ -> describeBatch(job.hold(), viewer);
      case HoldCondition.Dependencies(List<JobId> ids, Job.When when) ->
          describeDependencies(ids, when, viewer);
      case HoldCondition.Completion(List<JobId> ids, _) ->
          describeDependencies(ids, Job.When.FINISHED, viewer);
      case HoldCondition.Signal(_, long timeoutAt) ->
          timeoutAt == 0
              ? "It waits for a signal."
              : "It waits for a signal until %s."
                  .formatted(Instant.ofEpochMilli(timeoutAt).truncatedTo(ChronoUnit.SECONDS));
    };
  }

  private String describeBatch(HoldRow hold, Caller viewer) {
    JobId batch = hold.findBatchId();
    if (batch == null) {
      return "It is collected for the next batch of %s.".formatted(hold.queue);
    }
    return jobRepository
        .find(batch)
        .filter(row -> row.isVisibleTo(viewer))
        .map(row -> "It is in batch %s, whose state is %s.".formatted(batch, row.getJobState()))
        .orElse("It is in batch %s.".formatted(batch));
  }

  private String describeDependencies(List<JobId> ids, Job.When when, Caller viewer) {
    Map<JobId, Dependency> dependencies = dependencyReader.readDependencies(ids);
    List<Dependency> visible =
        ids.stream()
            .flatMap(id -> Stream.ofNullable(dependencies.get(id)))
            .filter(dependency -> dependency.isVisibleTo(viewer))
            .toList();
    List<String> pending =
        visible.stream()
            .filter(dependency ->
                !(DependencyPolicy.decide(dependency.id(), dependency.status(), when)
                    instanceof DependencyPolicy.Decision.Met))
            // Those with a failure come first, since they wait for an operator.
            .sorted(
                Comparator.comparing(dependency ->
                    dependency.status().states().stream().noneMatch(JobState::isFailure)))
            .map(dependency -> describeDependency(dependency, when))
            .toList();
    var clauses = new ArrayList<>(pending.stream().limit(MAX_LISTED_DEPENDENCIES).toList());
    if (pending.size() > clauses.size()) {
      clauses.add("%d more".formatted(pending.size() - clauses.size()));
    }
    // Counted whatever their state, so that the count does not reveal their progress.
    int hiddenCount = ids.size() - visible.size();
    if (hiddenCount > 0) {
      clauses.add(
          hiddenCount == 1
              ? "a job that is unknown or not visible to you"
              : hiddenCount + " jobs that are unknown or not visible to you");
    }
    return clauses.isEmpty()
        ? "The jobs that it waited for have %s, and it is about to be queued.".formatted(when)
        : "It waits for " + String.join(", and for ", clauses) + ".";
  }

  private static String describeDependency(Dependency dependency, Job.When when) {
    String verb =
        switch (when) {
          case SUCCEEDED -> "succeed";
          case FINISHED -> "finish";
          case FAILED -> "fail";
        };
    String state =
        switch (dependency) {
          case Dependency.OnJob job -> "whose state is " + job.status().states().iterator().next();
          case Dependency.OnGroup(StoredJobGroup group, _) -> describeGroup(group);
        };
    return "%s to %s, %s".formatted(dependency.status().formatName(dependency.id()), verb, state);
  }

  private static String describeGroup(StoredJobGroup group) {
    long failureCount =
        group.counts().stream()
            .filter(count -> count.state().isFailure())
            .mapToLong(StoredJobGroup.Count::jobCount)
            .sum();
    return "which %shas %d unfinished and %d failed of %d members"
        .formatted(
            group.sealed() ? "" : "is not sealed and ",
            group.countUnfinished(),
            failureCount,
            group.toJobGroup(false).total());
  }
}
