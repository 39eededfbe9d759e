package io.waybill.bench.pages;

import io.waybill.bench.load.SyntheticHistory;
import io.waybill.bench.measure.Round;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Adds a synthetic history of twenty hours to the history, in order. */
final class HistoryLoader {
  private static final int CHUNK_SIZE = 50_000;
  private static final int ROUNDS = 3;

  private final SiteClient client;
  private final SyntheticHistory syntheticHistory;
  private int loadedCount;

  HistoryLoader(SiteClient client, int jobCount) {
    this.client = client;
    long spanMicros = Duration.ofHours(20).toNanos() / 1000;
    syntheticHistory =
        new SyntheticHistory(System.currentTimeMillis() * 1000 - spanMicros, spanMicros / jobCount);
  }

  SyntheticHistory getSyntheticHistory() {
    return syntheticHistory;
  }

  void addJobs(int jobCount, boolean searchable) throws IOException {
    for (int end = loadedCount + jobCount; loadedCount < end; ) {
      int before = loadedCount;
      loadedCount = Math.min(end, before + CHUNK_SIZE);
      client.callSyntheticHistory(
          "record",
          syntheticHistory.startMicros(),
          syntheticHistory.intervalMicros(),
          before,
          loadedCount,
          searchable);
      client.callSyntheticHistory("await", before);
    }
    client.callSyntheticHistory("await", loadedCount);
  }

  /** PostgreSQL builds the index of values much faster at the end than row by row. */
  void addAndThenIndex(int jobCount) throws IOException {
    client.executeSql("alter table job_term drop constraint job_term_pkey");
    // The server keeps scanning for deadlines, which have the smallest terms.
    client.executeSql(
        "create index deadlines on job_term (term, moment) where term between 0 and 100");
    addJobs(jobCount, true);
    client.executeSql("alter table job_term add primary key (term, moment, job_id)");
    client.executeSql("drop index deadlines");
    client.executeSql("vacuum analyze");
  }

  /** Times the ledger's writer alone. */
  List<Round> measureWrites(int jobCount, boolean searchable) throws Exception {
    List<Round> rounds = new ArrayList<>();
    for (int i = 0; i < ROUNDS; i++) {
      rounds.add(Round.of(jobCount, () -> addJobs(jobCount, searchable)));
    }
    return rounds;
  }
}
