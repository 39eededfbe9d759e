package io.waybill.engine.dispatch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The prefetched jobs of one queue, by priority and then by arrival. Not thread-safe. */
final class PrefetchBuffer {
  private static final int PRIORITY_COUNT = 10;

  private final List<Deque<PrefetchedJob>> jobsByPriority =
      Stream.<Deque<PrefetchedJob>>generate(ArrayDeque::new).limit(PRIORITY_COUNT).toList();
  private int jobCount;

  void add(PrefetchedJob job) {
    jobsByPriority.get(job.metadata.headers().priority()).add(job);
    jobCount++;
  }

  @Nullable PrefetchedJob poll() {
    for (int priority = PRIORITY_COUNT - 1; priority >= 0 && jobCount > 0; priority--) {
      PrefetchedJob job = jobsByPriority.get(priority).poll();
      if (job != null) {
        jobCount--;
        return job;
      }
    }
    return null;
  }

  /** Removes and returns the matching jobs. */
  List<PrefetchedJob> removeIf(Predicate<PrefetchedJob> filter) {
    List<PrefetchedJob> removed = new ArrayList<>();
    jobsByPriority.forEach(jobs -> jobs.removeIf(job -> filter.test(job) && removed.add(job)));
    jobCount -= removed.size();
    return removed;
  }

  int size() {
    return jobCount;
  }
}
