package io.waybill.web.overview;

import io.waybill.JobState;
import io.waybill.QueueRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The current queues, and each one's recent completion rate in jobs per second. */
public record Overview(List<QueueRecord> queues, Map<String, Double> rates) {
  /** The jobs in one state, over all queues. */
  public long countJobs(JobState state) {
    return queues.stream().mapToLong(queue -> queue.counts().getOrDefault(state, 0L)).sum();
  }

  /**
   * Estimates the time to process the waiting jobs, for each queue that has some and is making
   * progress.
   */
  public Map<String, Duration> estimateDrainTimes() {
    var times = new HashMap<String, Duration>();
    for (QueueRecord queue : queues) {
      long waitingCount = queue.counts().getOrDefault(JobState.WAITING, 0L);
      double rate = rates.getOrDefault(queue.name(), 0.0);
      if (waitingCount > 0 && rate > 0 && !queue.paused() && !queue.settings().collects()) {
        times.put(queue.name(), Duration.ofSeconds((long) Math.ceil(waitingCount / rate)));
      }
    }
    return times;
  }
}
