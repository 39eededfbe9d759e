package io.waybill.server.history.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.server.history.store.EventMerger;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CompletionNotifierTest {
  private static final JobId ID = JobIdGenerator.nextId();

  private final CompletionNotifier notifier = new CompletionNotifier();

  private static JobRow createRowWithoutSubmission(JobId id, JobState state) {
    JobRow row = EventMerger.createRow(id);
    var change =
        new LedgerEvent.Changed(
            2, id, "printing", 0, state, null, LedgerEvent.Details.NONE, Body.NONE);
    new EventMerger().applyEvent(row, change);
    return row;
  }

  private static JobRow createRow(JobId id, JobState state) {
    JobRow row = createRowWithoutSubmission(id, state);
    var metadata = new JobMetadata(id, "print", "erp", 0, 1, 0, Headers.NONE);
    new EventMerger()
        .applyEvent(row, new LedgerEvent.Submitted(1, List.of("printing"), metadata, Body.NONE));
    return row;
  }

  @Test
  void finishedRowCompletesAndRemovesEveryWatcherOfItsJob() {
    CompletableFuture<JobRow> first = notifier.watchCompletion(ID);
    CompletableFuture<JobRow> second = notifier.watchCompletion(ID);
    JobRow row = createRow(ID, JobState.FAILED);
    notifier.notifyWatchers(List.of(row));
    assertThat(first).isCompletedWithValue(row);
    assertThat(second).isCompletedWithValue(row);
    assertThat(notifier.isWatched(ID)).isFalse();
  }

  @Test
  void unfinishedIncompleteAndUnrelatedRowsAreIgnored() {
    CompletableFuture<JobRow> watcher = notifier.watchCompletion(ID);
    notifier.notifyWatchers(
        List.of(
            createRow(ID, JobState.RUNNING),
            createRowWithoutSubmission(ID, JobState.SUCCEEDED),
            createRow(JobIdGenerator.nextId(), JobState.SUCCEEDED)));
    assertThat(watcher).isNotDone();
    assertThat(notifier.isWatched(ID)).isTrue();
  }

  @Test
  void jobIsWatchedUntilItsLastWatcherIsCancelled() {
    CompletableFuture<JobRow> first = notifier.watchCompletion(ID);
    CompletableFuture<JobRow> second = notifier.watchCompletion(ID);
    first.cancel(false);
    assertThat(notifier.isWatched(ID)).isTrue();
    second.cancel(false);
    assertThat(notifier.isWatched(ID)).isFalse();
  }

  @Test
  void pollLoadsRowsOnlyWhileAJobIsWatched() {
    JobRow row = createRow(ID, JobState.SUCCEEDED);
    List<Set<JobId>> requestedIds = new ArrayList<>();
    Function<Set<JobId>, List<JobRow>> rowLoader =
        ids -> {
          requestedIds.add(Set.copyOf(ids));
          return List.of(row);
        };
    notifier.pollCompletions(rowLoader);
    CompletableFuture<JobRow> watcher = notifier.watchCompletion(ID);
    notifier.pollCompletions(rowLoader);
    notifier.pollCompletions(rowLoader);
    assertThat(watcher).isCompletedWithValue(row);
    assertThat(requestedIds).containsExactly(Set.of(ID));
  }
}
