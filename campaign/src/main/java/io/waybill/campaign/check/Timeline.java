package io.waybill.campaign.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replays the work log in time order, and attributes each repeat to the crash that interrupted the
 * job.
 */
final class Timeline {
  private record RepeatKey(int crash, QueueLog queueLog) {}

  private final CheckReport report;
  private final List<Integer> interruptedEngineCounts = new ArrayList<>();
  private final Map<QueueLog, JobCounters> recoveryCountsAtLastStart = new HashMap<>();
  private final Map<RepeatKey, Integer> repeats = new HashMap<>();
  private int recoveryCount;

  Timeline(CheckReport report) {
    this.report = report;
  }

  void recordCrash(int engineCount) {
    interruptedEngineCounts.add(engineCount);
  }

  void recordRecovery() {
    recoveryCount++;
  }

  void recordStart(QueueLog queueLog, int job) {
    JobCounters lastStarts =
        recoveryCountsAtLastStart.computeIfAbsent(queueLog, first -> new JobCounters());
    int nextCrash = lastStarts.getValue(job);
    if (queueLog.started.get(job) && nextCrash == interruptedEngineCounts.size()) {
      report.addViolation(
          Violation.REPEATED, queueLog.describeJob(job) + " ran again with no crash");
    } else if (queueLog.started.get(job)) {
      repeats.merge(new RepeatKey(nextCrash, queueLog), 1, Integer::sum);
    }
    queueLog.started.set(job);
    lastStarts.setValue(job, recoveryCount);
  }

  void verify() {
    report.addCount("crashes", interruptedEngineCounts.size());
    report.addCount(
        "repeats after a crash", repeats.values().stream().mapToInt(count -> count).sum());
    report.addCount(
        "maximum repeats on one queue after one crash",
        repeats.values().stream().mapToInt(count -> count).max().orElse(0));
    repeats.forEach((key, count) -> {
      int bound = key.queueLog.repeatsPerCrash * interruptedEngineCounts.get(key.crash);
      if (count > bound) {
        report.addViolation(
            Violation.REPEATED,
            "crash %d repeated %d jobs of %s; the bound is %d"
                .formatted(key.crash + 1, count, key.queueLog.queue, bound));
      }
    });
  }
}
