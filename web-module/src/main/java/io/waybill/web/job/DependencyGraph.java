package io.waybill.web.job;

import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.server.job.group.JobRelations;
import io.waybill.server.job.group.JobRelations.DependencyState;
import io.waybill.web.page.DisplayFormat;
import io.waybill.web.page.PageUrls;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * A job's direct dependencies and dependents, with at most {@link #MAX_NODES} drawn on each side.
 *
 * @param dependencies the drawn ones; those that are not met come first
 * @param otherDependencies the remaining visible ones, which the page only lists
 */
public record DependencyGraph(
    List<Node> dependencies,
    List<Node> otherDependencies,
    List<Node> dependents,
    boolean hasMoreDependents) {
  private static final int MAX_NODES = 8;

  /** A job or a job group. {@code stateClass} is the CSS class of its state. */
  public record Node(String url, String title, String detail, String stateClass) {
    /** Creates the node of a job. */
    public static Node ofJob(JobRecord job) {
      return new Node(
          PageUrls.buildJobUrl(job.id()),
          DisplayFormat.formatJobTitle(job),
          job.state() + " · " + job.queue(),
          job.state().toString());
    }
  }

  /** Calls {@code jobFinder} only for the drawn dependencies, to get their titles. */
  static DependencyGraph create(
      JobRelations relations, Function<JobId, Optional<JobRecord>> jobFinder) {
    List<DependencyState> dependencies =
        relations.dependencies().stream()
            .sorted(
                Comparator.comparing(DependencyState::met)
                    .thenComparing(DependencyGraph::isFailure, Comparator.reverseOrder()))
            .toList();
    List<JobRecord> dependents = relations.dependents().items();
    return new DependencyGraph(
        dependencies.stream()
            .limit(MAX_NODES)
            .map(dependency -> createTitledNode(dependency, jobFinder))
            .toList(),
        dependencies.stream().skip(MAX_NODES).map(DependencyGraph::createNode).toList(),
        dependents.stream().limit(MAX_NODES).map(Node::ofJob).toList(),
        dependents.size() > MAX_NODES || relations.dependents().next() != null);
  }

  private static boolean isFailure(DependencyState dependency) {
    return dependency.state() != null && dependency.state().isFailure();
  }

  private static Node createTitledNode(
      DependencyState dependency, Function<JobId, Optional<JobRecord>> jobFinder) {
    return dependency.group() != null
        ? createNode(dependency)
        : jobFinder.apply(dependency.id()).map(Node::ofJob).orElseGet(() -> createNode(dependency));
  }

  private static Node createNode(DependencyState dependency) {
    JobGroup group = dependency.group();
    if (group != null) {
      var progress = new GroupProgress(group);
      return new Node(
          PageUrls.buildJobGroupUrl(group.id()),
          "Job group",
          progress.formatSummary(),
          progress.getStateClass());
    }
    String state = Objects.toString(dependency.state());
    return new Node(
        PageUrls.buildJobUrl(dependency.id()),
        dependency.id().toString(),
        state + " · " + dependency.queue(),
        state);
  }
}
