package io.waybill.campaign.check;

import java.util.HashMap;
import java.util.Map;

/** Checks, as the work log is replayed, that no job started while it had to be held. */
final class StartConditions {
  private record Key(QueueLog queueLog, int index) {}

  private final CheckReport report;
  private final Map<Key, Integer> firstUnfinishedJobs = new HashMap<>();
  private final Map<Key, Integer> runningJobs = new HashMap<>();
  private boolean isCrashed;

  StartConditions(CheckReport report) {
    this.report = report;
  }

  /**
   * A crash leaves jobs without an end record, and a job that lost its broker runs on beside its
   * redelivery. So limits per key are checked only for the jobs that start after the recovery.
   */
  void setCrashed(boolean isCrashed) {
    this.isCrashed = isCrashed;
    runningJobs.clear();
  }

  void checkStart(QueueLog queueLog, int job) {
    if (queueLog.rules.orderKeyCount() > 0) {
      checkOrder(queueLog, job, queueLog.rules.orderKeyCount());
    }
    if (queueLog.rules.fairnessKeyCount() > 0 && !isCrashed) {
      Integer runningJob = runningJobs.put(getFairnessKey(queueLog, job), job);
      if (runningJob != null) {
        report.addViolation(
            Violation.KEY_LIMIT_EXCEEDED,
            queueLog.describeJob(job) + " started while job " + runningJob + " was running");
      }
    }
  }

  void recordEnd(QueueLog queueLog, int job) {
    if (queueLog.rules.fairnessKeyCount() > 0) {
      runningJobs.remove(getFairnessKey(queueLog, job), job);
    }
  }

  private static Key getFairnessKey(QueueLog queueLog, int job) {
    return new Key(queueLog, job % queueLog.rules.fairnessKeyCount());
  }

  private void checkOrder(QueueLog queueLog, int job, int keyCount) {
    var key = new Key(queueLog, job % keyCount);
    int earliest = queueLog.accepted.nextSetBit(firstUnfinishedJobs.getOrDefault(key, 0));
    while (earliest >= 0
        && earliest < job
        && (earliest % keyCount != key.index
            || queueLog.ended.get(earliest)
            || queueLog.wasInterrupted(earliest))) {
      earliest = queueLog.accepted.nextSetBit(earliest + 1);
    }
    if (earliest >= 0) {
      firstUnfinishedJobs.put(key, earliest);
    }
    if (earliest >= 0 && earliest < job) {
      report.addViolation(
          Violation.OUT_OF_ORDER,
          queueLog.describeJob(job) + " started before the end of job " + earliest);
    }
  }

  void checkDueTime(QueueLog queueLog, int job, long dueMillis, long startMillis) {
    report.addCount("starts after a delay or a retry delay", 1);
    if (startMillis < dueMillis) {
      report.addViolation(
          Violation.EARLY_START,
          queueLog.describeJob(job) + " started " + (dueMillis - startMillis) + " ms early");
    }
  }

  /** The members of the join {@code job} have the numbers from {@code job} to {@code end - 1}. */
  void checkJoin(QueueLog joinLog, QueueLog memberLog, int job, int end) {
    int unfinishedMember = memberLog.ended.nextClearBit(job);
    if (unfinishedMember < end) {
      report.addViolation(
          Violation.EARLY_JOIN,
          joinLog.describeJob(job) + " started before the end of member " + unfinishedMember);
    }
  }
}
