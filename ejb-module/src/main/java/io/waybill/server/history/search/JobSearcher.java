package io.waybill.server.history.search;

import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.PartitionCounts;
import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.history.store.SearchTerms;
import io.waybill.server.persistence.Database;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Finds jobs by index scans, never by a table scan. A cursor is a submission time. */
@ApplicationScoped
public class JobSearcher {
  /**
   * A search by value examines this many candidates, then returns its matches so far and a cursor.
   */
  private static final int MAX_CANDIDATES = 5000;

  @Inject Database database;

  /** Returns only jobs that the caller may see, and does not match values that it may not read. */
  public Page<JobRow> findPage(JobQuery query, Caller caller) {
    String value = findSearchValue(query);
    return database.read(session ->
        value == null
            ? searchByPartitions(session, query, caller)
            : searchByValue(session, query, value, caller));
  }

  /** Counts the matches in each state, ignoring the query's states and cursor. */
  public StateCounts countStates(JobQuery query, Caller caller) {
    JobQuery anyStateQuery = query.in(Set.of()).page(null, query.limit());
    String value = findSearchValue(query);
    return database.read(session ->
        value == null
            ? countByPartitions(session, anyStateQuery, caller)
            : countByValueUpToLimit(session, anyStateQuery, value, caller));
  }

  /** Like {@link #countStates}, without its limit. */
  public Map<JobState, Long> countMatches(JobQuery query, Caller caller) {
    StateCounts first = countStates(query, caller);
    if (first.truncatedStates().isEmpty()) {
      return first.counts();
    }
    JobQuery anyStateQuery = query.in(Set.of()).page(null, query.limit());
    String value = findSearchValue(query);
    return database.read(session ->
        value == null
            ? new PartitionScanner(session)
                .countByState(
                    findPartitions(session, anyStateQuery, caller), TimeRange.of(anyStateQuery))
            : countByValue(session, anyStateQuery, value, caller));
  }

  private static Map<JobState, Long> countByValue(
      StatelessSession session, JobQuery query, String value, Caller caller) {
    Map<JobState, Long> counts = createZeroCounts();
    TimeRange range = TimeRange.of(query);
    while (true) {
      List<IndexEntry> entries =
          SearchCandidateSelector.selectNext(
              session,
              value,
              () -> findPartitions(session, query, caller),
              range,
              Limits.PAGE_SIZE);
      readMatchingRows(session, query, caller, entries.stream().map(IndexEntry::id).toList())
          .forEach(row -> counts.merge(row.getJobState(), 1L, Long::sum));
      if (entries.size() < Limits.PAGE_SIZE) {
        return counts;
      }
      range = range.after(entries.getLast().submittedAt());
    }
  }

  private static StateCounts countByPartitions(
      StatelessSession session, JobQuery query, Caller caller) {
    var stateCounts = new StateCounts(createZeroCounts(), EnumSet.noneOf(JobState.class));
    List<Partition> partitions = findPartitions(session, query, caller);
    if (query.from() == null && query.until() == null) {
      partitions.forEach(partition ->
          stateCounts.counts().merge(partition.state(), partition.jobCount(), Long::sum));
      return stateCounts;
    }
    for (JobState state : JobState.values()) {
      long count =
          new PartitionScanner(session)
              .countJobs(
                  partitions.stream().filter(partition -> partition.state() == state).toList(),
                  TimeRange.of(query),
                  Limits.COUNTED_MATCHES);
      stateCounts.counts().put(state, count);
      if (count == Limits.COUNTED_MATCHES) {
        stateCounts.truncatedStates().add(state);
      }
    }
    return stateCounts;
  }

  private static StateCounts countByValueUpToLimit(
      StatelessSession session, JobQuery query, String value, Caller caller) {
    List<JobRow> rows = findById(session, query, value, caller);
    List<IndexEntry> entries = List.of();
    if (rows.isEmpty()) {
      entries =
          SearchCandidateSelector.selectNext(
              session,
              value,
              () -> findPartitions(session, query, caller),
              TimeRange.of(query),
              Limits.COUNTED_MATCHES);
      rows =
          readMatchingRows(session, query, caller, entries.stream().map(IndexEntry::id).toList());
    }
    Map<JobState, Long> counts = createZeroCounts();
    rows.forEach(row -> counts.merge(row.getJobState(), 1L, Long::sum));
    return new StateCounts(
        counts, entries.size() < Limits.COUNTED_MATCHES ? Set.of() : Set.of(JobState.values()));
  }

  /** Returns the job whose id equals a free-text search value, if it exists. */
  private static List<JobRow> findById(
      StatelessSession session, JobQuery query, String value, Caller caller) {
    return query.filters().containsKey(Field.ANY) && JobId.isValid(value) && query.cursor() == null
        ? readMatchingRows(session, query, caller, List.of(JobId.parse(value).uuid()))
        : List.of();
  }

  public static String getCursorAfter(JobRow row) {
    return Long.toString(row.getSubmittedAt());
  }

  public static Map<JobState, Long> createZeroCounts() {
    Map<JobState, Long> counts = new EnumMap<>(JobState.class);
    for (JobState state : JobState.values()) {
      counts.put(state, 0L);
    }
    return counts;
  }

  /** Returns the submission time of the oldest job in {@code partitions}. */
  public @Nullable Instant findOldestSubmission(List<Partition> partitions) {
    var fullRange = new TimeRange(0, Long.MAX_VALUE, true);
    return database
        .read(session ->
            new PartitionScanner(session)
                .findFirst(partitions, fullRange, 1).stream()
                    .map(entry -> HybridClock.toInstant(entry.submittedAt()))
                    .findFirst())
        .orElse(null);
  }

  private static @Nullable String findSearchValue(JobQuery query) {
    return query.filters().entrySet().stream()
        .map(filter -> SearchTerms.getSearchValue(filter.getKey(), filter.getValue()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static List<Partition> findPartitions(
      StatelessSession session, JobQuery query, Caller caller) {
    return PartitionCounts.readComplete(session).stream()
        .filter(partition -> caller.canSeeJobs(partition.queue(), partition.submitter()))
        .filter(partition -> query.states().isEmpty() || query.states().contains(partition.state()))
        .filter(partition ->
            matchesFilter(query, Field.QUEUE, partition.queue())
                && matchesFilter(query, Field.ACTION, partition.action())
                && matchesFilter(
                    query, Field.SUBMITTER, SubmitterIds.getName(partition.submitter())))
        .sorted(Comparator.comparingLong(Partition::newestSubmittedAt).reversed())
        .toList();
  }

  private static boolean matchesFilter(JobQuery query, Field field, String value) {
    return query.filters().getOrDefault(field, value).equalsIgnoreCase(value);
  }

  private static Page<JobRow> searchByPartitions(
      StatelessSession session, JobQuery query, Caller caller) {
    int fetchLimit = query.limit() + 1;
    List<IndexEntry> firstEntries =
        new PartitionScanner(session)
            .findFirst(findPartitions(session, query, caller), TimeRange.of(query), fetchLimit);
    boolean hasMore = firstEntries.size() == fetchLimit;
    List<IndexEntry> pageEntries = hasMore ? firstEntries.subList(0, query.limit()) : firstEntries;
    return new Page<>(
        readMatchingRows(session, query, caller, pageEntries.stream().map(IndexEntry::id).toList()),
        hasMore ? Long.toString(pageEntries.getLast().submittedAt()) : null);
  }

  private static Page<JobRow> searchByValue(
      StatelessSession session, JobQuery query, String value, Caller caller) {
    List<JobRow> idMatches = findById(session, query, value, caller);
    if (!idMatches.isEmpty()) {
      return new Page<>(idMatches, null);
    }
    TimeRange range = TimeRange.of(query);
    List<JobRow> matches = new ArrayList<>();
    int chunkSize = Math.max(query.limit() + 1, 200);
    for (int scannedCount = chunkSize; ; scannedCount += chunkSize) {
      List<IndexEntry> entries =
          SearchCandidateSelector.selectNext(
              session, value, () -> findPartitions(session, query, caller), range, chunkSize);
      matches.addAll(
          readMatchingRows(session, query, caller, entries.stream().map(IndexEntry::id).toList()));
      if (matches.size() > query.limit()) {
        return new Page<>(
            matches.subList(0, query.limit()), getCursorAfter(matches.get(query.limit() - 1)));
      } else if (entries.size() < chunkSize) {
        return new Page<>(matches, null);
      }
      long lastSubmittedAt = entries.get(chunkSize - 1).submittedAt();
      if (scannedCount >= MAX_CANDIDATES) {
        return new Page<>(matches, Long.toString(lastSubmittedAt));
      }
      range = range.after(lastSubmittedAt);
    }
  }

  private static List<JobRow> readMatchingRows(
      StatelessSession session, JobQuery query, Caller caller, List<UUID> ids) {
    return JobRepository.readRows(session, ids).stream()
        .filter(row -> row.isVisibleTo(caller))
        .filter(row -> query.states().isEmpty() || query.states().contains(row.getJobState()))
        .filter(row ->
            query.filters().entrySet().stream()
                .allMatch(filter ->
                    SearchTerms.matchesFilter(
                        row, filter.getKey(), filter.getValue(), row.isReadableBy(caller))))
        .sorted(TimeRange.of(query).<JobRow>createComparator(JobRow::getSubmittedAt))
        .toList();
  }
}
