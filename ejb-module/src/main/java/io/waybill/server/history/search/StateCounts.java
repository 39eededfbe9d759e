package io.waybill.server.history.search;

import io.waybill.JobState;
import java.util.Map;
import java.util.Set;

/**
 * The number of search matches in each state.
 *
 * @param truncatedStates the states that may have more matches than were counted
 */
public record StateCounts(Map<JobState, Long> counts, Set<JobState> truncatedStates) {}
