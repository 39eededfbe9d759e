package io.waybill.campaign.check;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All the data that the trial logs contain about one queue. */
final class QueueLog {
  final String queue;
  final String source;
  final DeliveryGuarantee guarantee;
  final int repeatsPerCrash;
  final QueueRules rules;

  /** The jobs that must have run, and those of them that were confirmed to their sender. */
  final BitSet expected = new BitSet();

  final BitSet accepted = new BitSet();
  final BitSet started = new BitSet();
  final BitSet ended = new BitSet();
  final JobCounters effects = new JobCounters();

  private final JobCounters rows = new JobCounters();
  private final Map<String, JobCounters> stepEffects = new HashMap<>();
  private final Map<String, BitSet> states = new HashMap<>();

  QueueLog(String[] fields) {
    queue = fields[0];
    source = fields[1];
    guarantee = DeliveryGuarantee.valueOf(fields[2]);
    repeatsPerCrash = Integer.parseInt(fields[3]);
    rules = QueueRules.parse(List.of(fields).subList(4, fields.length));
  }

  void addRow(int job, String state) {
    rows.increment(job);
    getJobsInState(state).set(job);
  }

  BitSet getJobsInState(String state) {
    return states.computeIfAbsent(state, first -> new BitSet());
  }

  JobCounters getStepEffects(String step) {
    return stepEffects.computeIfAbsent(step, _ -> new JobCounters());
  }

  /** Whether the job ended as interrupted, on a queue whose guarantee allows that. */
  boolean wasInterrupted(int job) {
    return guarantee == DeliveryGuarantee.AT_MOST_ONCE && getJobsInState("interrupted").get(job);
  }

  boolean hasTraceOf(int job) {
    return started.get(job) || effects.getValue(job) > 0 || rows.getValue(job) > 0;
  }

  void verify(CheckReport report) {
    var jobs = new BitSet();
    jobs.or(expected);
    jobs.or(started);
    jobs.or(effects.getJobs());
    jobs.or(rows.getJobs());
    stepEffects.values().forEach(stepRows -> jobs.or(stepRows.getJobs()));
    jobs.stream().forEach(job -> verify(job, report));
    report.addCount("jobs in the history", rows.getJobs().cardinality());
    report.addCount(
        "of them interrupted, on a never-repeat queue",
        getJobsInState("interrupted").cardinality());
    if (!rules.steps().isEmpty()) {
      report.addCount("workflows", expected.cardinality());
    } else if (rules.handlerPeriod() > 0) {
      report.addCount("failure handlers", expected.cardinality());
    } else if (rules.isJoin()) {
      report.addCount("joins", expected.cardinality());
    }
  }

  private void verify(int job, CheckReport report) {
    if (!expected.get(job)) {
      report.addViolation(Violation.UNEXPECTED, describeJob(job));
      return;
    }
    verifySteps(job, report);
    if (rows.getValue(job) != 1) {
      report.addViolation(
          Violation.HISTORY_MISMATCH, describeJob(job) + " has " + rows.getValue(job) + " rows");
    }
    if (rules.mustFail(job)) {
      verifyFailure(job, report);
    } else {
      verifyCompletion(job, report);
    }
  }

  private void verifySteps(int job, CheckReport report) {
    for (String step : rules.steps()) {
      int rowCount = getStepEffects(step).getValue(job);
      if (rowCount != 1) {
        report.addViolation(
            rowCount == 0 ? Violation.LOST : Violation.DUPLICATED,
            "step " + step + " of " + describeJob(job));
      }
    }
  }

  private void verifyFailure(int job, CheckReport report) {
    if (effects.getValue(job) > 0) {
      report.addViolation(Violation.UNEXPECTED, "the row of the failed " + describeJob(job));
    }
    if (!getJobsInState("failed").get(job)) {
      report.addViolation(Violation.HISTORY_MISMATCH, describeJob(job) + " has not failed");
    }
  }

  private void verifyCompletion(int job, CheckReport report) {
    boolean interrupted = wasInterrupted(job);
    boolean done =
        guarantee == DeliveryGuarantee.EXACTLY_ONCE ? effects.getValue(job) > 0 : ended.get(job);
    if (!done && !interrupted) {
      report.addViolation(Violation.LOST, describeJob(job));
    }
    if (effects.getValue(job) > 1) {
      report.addViolation(Violation.DUPLICATED, describeJob(job));
    }
    if (rows.getValue(job) == 1 && !interrupted && getJobsInState("succeeded").get(job) != done) {
      report.addViolation(
          Violation.HISTORY_MISMATCH,
          describeJob(job) + (done ? " was done, but has not" : " has") + " succeeded");
    }
  }

  String describeJob(int job) {
    return "job " + job + " of " + queue;
  }
}
