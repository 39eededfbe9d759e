package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.server.history.store.JobRow;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Notifies the callers on this node that wait for a job to finish. */
@ApplicationScoped
public class CompletionNotifier {
  private final Map<JobId, Set<CompletableFuture<JobRow>>> watchers = new ConcurrentHashMap<>();

  /** Completes when the job is next written as finished. Cancel it to stop watching. */
  @SuppressWarnings({
    "FutureReturnValueIgnored",
    "CollectionUndefinedEquality"
  }) // Futures are removed by identity.
  public CompletableFuture<JobRow> watchCompletion(JobId id) {
    var completionFuture = new CompletableFuture<JobRow>();
    watchers.compute(
        id,
        (_, existing) -> {
          Set<CompletableFuture<JobRow>> futures =
              existing == null ? ConcurrentHashMap.newKeySet(1) : existing;
          futures.add(completionFuture);
          return futures;
        });
    completionFuture.whenComplete((_, _) ->
        watchers.computeIfPresent(
            id,
            (_, futures) ->
                futures.remove(completionFuture) && futures.isEmpty() ? null : futures));
    return completionFuture;
  }

  boolean isWatched(JobId id) {
    return watchers.containsKey(id);
  }

  /** Loads the watched jobs with {@code rowLoader}, which is not called if there are none. */
  void pollCompletions(Function<Set<JobId>, List<JobRow>> rowLoader) {
    if (!watchers.isEmpty()) {
      notifyWatchers(rowLoader.apply(watchers.keySet()));
    }
  }

  void notifyWatchers(List<JobRow> rows) {
    if (watchers.isEmpty()) {
      return;
    }
    for (JobRow row : rows) {
      Set<CompletableFuture<JobRow>> jobWatchers = watchers.get(row.getJobId());
      if (jobWatchers != null && row.isComplete() && row.getJobState().isFinished()) {
        jobWatchers.forEach(watcher -> watcher.complete(row));
      }
    }
  }
}
