package io.waybill.web.job;

import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Page;
import io.waybill.server.history.search.StateCounts;
import io.waybill.web.page.DisplayFormat;
import java.util.Collections;
import java.util.Set;

/** One page of a search, with its counts by state. */
public record JobList(
    JobQuery query, Page<JobRecord> page, StateCounts stateCounts, boolean historyCurrent) {
  /**
   * Formats the number of matches in {@code states}, or in all states if it is empty. A plus sign
   * marks a truncated count.
   */
  public String formatCount(Set<JobState> states) {
    Set<JobState> selectedStates = states.isEmpty() ? Set.of(JobState.values()) : states;
    return DisplayFormat.formatNumber(
            selectedStates.stream()
                .mapToLong(state -> stateCounts.counts().getOrDefault(state, 0L))
                .sum())
        + (Collections.disjoint(selectedStates, stateCounts.truncatedStates()) ? "" : "+");
  }
}
