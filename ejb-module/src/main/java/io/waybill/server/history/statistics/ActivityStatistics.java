package io.waybill.server.history.statistics;

import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Per-minute counts of finished jobs, with wait and run time histograms accurate to about 20%. */
@ApplicationScoped
public class ActivityStatistics {
  private static final long MINUTE_MICROS = 60_000_000;
  private static final double BUCKET_RATIO = Math.sqrt(2);

  /** The percentiles cover the jobs that succeeded, and are null if none did. */
  public record Minute(
      Instant start,
      long succeeded,
      long failed,
      @Nullable Duration waitP50,
      @Nullable Duration waitP95,
      @Nullable Duration runP50,
      @Nullable Duration runP95) {}

  /** The number of jobs that succeeded or failed, and the number that failed. */
  public record CompletionCounts(long total, long failed) {}

  private enum Measure {
    WAIT,
    RUN,
    FAILED,
    /** Succeeded without an attempt of its own, such as a batch item. */
    UNTIMED
  }

  private record BucketKey(long minute, String queue, Measure measure, int bucket) {}

  private record HistogramKey(long minute, Measure measure) {}

  private record BucketCount(HistogramKey histogram, int bucket, long jobCount) {}

  @Inject Database database;
  @Inject TimeSource clock;

  /**
   * Returns one entry for each of the last {@code minutes}, oldest first. Null {@code queues} means
   * all queues.
   */
  public List<Minute> getRecentMinutes(int minutes, @Nullable List<String> queues) {
    long firstMinute = clock.instant().getEpochSecond() / 60 - minutes + 1;
    Map<HistogramKey, SortedMap<Integer, Long>> histograms = new HashMap<>();
    for (BucketCount count : readBucketCounts(firstMinute, queues)) {
      histograms
          .computeIfAbsent(count.histogram(), _ -> new TreeMap<>())
          .put(count.bucket(), count.jobCount());
    }
    SortedMap<Integer, Long> empty = Collections.emptySortedMap();
    List<Minute> result = new ArrayList<>();
    for (long minute = firstMinute; minute < firstMinute + minutes; minute++) {
      var waits = histograms.getOrDefault(new HistogramKey(minute, Measure.WAIT), empty);
      var runs = histograms.getOrDefault(new HistogramKey(minute, Measure.RUN), empty);
      var untimed = histograms.getOrDefault(new HistogramKey(minute, Measure.UNTIMED), empty);
      var failures = histograms.getOrDefault(new HistogramKey(minute, Measure.FAILED), empty);
      result.add(
          new Minute(
              Instant.ofEpochSecond(minute * 60),
              sumCounts(runs) + sumCounts(untimed),
              sumCounts(failures),
              getPercentile(waits, 0.5),
              getPercentile(waits, 0.95),
              getPercentile(runs, 0.5),
              getPercentile(runs, 0.95)));
    }
    return result;
  }

  private List<BucketCount> readBucketCounts(long firstMinute, @Nullable List<String> queues) {
    String sql =
        """
        select epoch_minute, measure, bucket, sum(jobs) from activity_count
        where epoch_minute >= ? and (? or queue = any(?)) group by epoch_minute, measure, bucket
        """;
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            sql,
            row ->
                new BucketCount(
                    new HistogramKey(row.getLong(1), Measure.valueOf(row.getString(2))),
                    row.getInt(3),
                    row.getLong(4)),
            firstMinute,
            queues == null,
            queues == null ? new String[0] : queues.toArray(String[]::new)));
  }

  /** Returns finished jobs per second, by queue, over the current and the previous minute. */
  public Map<String, Double> getRecentRates() {
    double seconds = 60 + clock.instant().getEpochSecond() % 60.0;
    Map<String, Double> rates = new HashMap<>();
    getCompletionCounts(1).forEach((queue, counts) -> rates.put(queue, counts.total / seconds));
    return rates;
  }

  /**
   * Returns the counts by queue, over the current minute and the {@code minutesBefore} preceding
   * ones.
   */
  public Map<String, CompletionCounts> getCompletionCounts(int minutesBefore) {
    String sql =
        "select queue, sum(jobs), sum(case when measure = 'FAILED' then jobs else 0 end) from activity_count where epoch_minute >= ? and measure <> 'WAIT' group by queue";
    long firstMinute = clock.instant().getEpochSecond() / 60 - minutesBefore;
    return database
        .read(session ->
            SqlQueries.selectRows(
                session,
                sql,
                row ->
                    Map.entry(
                        row.getString(1), new CompletionCounts(row.getLong(2), row.getLong(3))),
                firstMinute))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static long sumCounts(Map<Integer, Long> histogram) {
    return histogram.values().stream().mapToLong(Long::longValue).sum();
  }

  private static @Nullable Duration getPercentile(
      SortedMap<Integer, Long> histogram, double fraction) {
    double remaining = sumCounts(histogram) * fraction;
    for (var bucket : histogram.entrySet()) {
      remaining -= bucket.getValue();
      if (remaining <= 0) {
        return Duration.ofNanos((long) (1000 * Math.pow(BUCKET_RATIO, bucket.getKey())));
      }
    }
    return null;
  }

  public static final class Accumulator {
    public final Map<String, CompletionMetrics.QueueAccumulator> metricsByQueue = new HashMap<>();
    private final Map<BucketKey, long[]> deltas = new HashMap<>();

    /**
     * Counts a row that has just changed. A later run does not remove an earlier run's completion
     * from the counts.
     */
    public void countRow(JobRow row) {
      JobState state = row.getJobState();
      AttemptRecord attempt = row.getAttemptLog().findLatestAttempt(row.getRun());
      if (state == JobState.FAILED) {
        addSample(row, Measure.FAILED, 0);
      } else if (state == JobState.SUCCEEDED && attempt != null && attempt.duration() != null) {
        long runMicros = attempt.duration().toNanos() / 1000;
        addSample(row, Measure.RUN, runMicros);
        if (row.getRun() == 0 && attempt.number() == 1) {
          addSample(row, Measure.WAIT, row.getChangedAt() - runMicros - row.getSubmittedAt());
        }
      } else if (state == JobState.SUCCEEDED) {
        addSample(row, Measure.UNTIMED, 0);
      }
    }

    private void addSample(JobRow row, Measure measure, long micros) {
      CompletionMetrics.QueueAccumulator queueMetrics =
          metricsByQueue.computeIfAbsent(
              row.getQueue(), queue -> new CompletionMetrics.QueueAccumulator());
      switch (measure) {
        case WAIT -> queueMetrics.waitTimes.add(micros);
        case RUN -> {
          queueMetrics.runTimes.add(micros);
          queueMetrics.succeeded++;
        }
        case UNTIMED -> queueMetrics.succeeded++;
        case FAILED -> queueMetrics.failed++;
      }
      int bucket =
          (int) Math.round(Math.log((double) Math.max(1, micros)) / Math.log(BUCKET_RATIO));
      deltas
          .computeIfAbsent(
              new BucketKey(row.getChangedAt() / MINUTE_MICROS, row.getQueue(), measure, bucket),
              key -> new long[1])[0]++;
    }

    public void writeCounts(StatelessSession session) {
      BatchSql.updateOrInsert(
          session,
          "update activity_count set jobs = jobs + ? where epoch_minute = ? and queue = ? and measure = ? and bucket = ?",
          "insert into activity_count (jobs, epoch_minute, queue, measure, bucket) values (?,?,?,?,?)",
          deltas.entrySet().stream()
              .map(delta ->
                  new @Nullable Object[] {
                    delta.getValue()[0],
                    delta.getKey().minute,
                    delta.getKey().queue,
                    delta.getKey().measure.name(),
                    delta.getKey().bucket
                  })
              .toList());
    }
  }
}
