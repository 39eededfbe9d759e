package io.waybill.web.job;

import io.waybill.JobGroup;
import io.waybill.JobState;
import io.waybill.web.page.DisplayFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A job group's counts, as the pages show them. */
public record GroupProgress(JobGroup group) {
  /** The states of the members that a retry of the group covers, unless they are dismissed. */
  public static final Set<JobState> FAILURE_STATES =
      Set.of(JobState.FAILED, JobState.INTERRUPTED, JobState.EXPIRED);

  // Keeps one failure among a million members visible.
  private static final double MIN_SEGMENT_SHARE = 0.01;

  /** One state's part of the progress bar. Its offset and width are in percent. */
  public record Segment(JobState state, long jobCount, double offset, double width) {}

  /** Returns a segment for each state that has members, the finished states first. */
  public List<Segment> listSegments() {
    List<JobState> states =
        Arrays.stream(JobState.values())
            .filter(state -> countMembers(state::equals) > 0)
            .sorted(Comparator.comparing(state -> !state.isFinished()))
            .toList();
    double totalShare = states.stream().mapToDouble(this::computeShare).sum();
    List<Segment> segments = new ArrayList<>();
    double offset = 0;
    for (JobState state : states) {
      double width = 100 * computeShare(state) / totalShare;
      segments.add(new Segment(state, countMembers(state::equals), offset, width));
      offset += width;
    }
    return segments;
  }

  /** Counts the members in {@link #FAILURE_STATES}. */
  public long countFailures() {
    return countMembers(FAILURE_STATES::contains);
  }

  /** Whether a retry of the group has any member to retry. */
  public boolean isRetryable() {
    return countFailures() > group.dismissed();
  }

  /** Like {@code 7 of 10 jobs finished, 2 failures}. */
  public String formatSummary() {
    return "%s of %s finished%s"
        .formatted(
            DisplayFormat.formatNumber(countMembers(JobState::isFinished)),
            DisplayFormat.formatCount(group.total(), "job"),
            countFailures() == 0
                ? ""
                : ", " + DisplayFormat.formatCount(countFailures(), "failure"));
  }

  /** Returns the CSS class that gives the group its colour. */
  public String getStateClass() {
    if (countFailures() > 0) {
      return "failed";
    } else if (!group.finished()) {
      return "running";
    }
    return countMembers(JobState.CANCELLED::equals) > 0 ? "cancelled" : "succeeded";
  }

  private double computeShare(JobState state) {
    return Math.max(MIN_SEGMENT_SHARE, (double) countMembers(state::equals) / group.total());
  }

  private long countMembers(Predicate<JobState> filter) {
    return Arrays.stream(JobState.values())
        .filter(filter)
        .mapToLong(state -> group.counts().getOrDefault(state, 0L))
        .sum();
  }
}
