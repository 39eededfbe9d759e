package io.waybill.campaign.check;

import java.util.Arrays;
import java.util.BitSet;

/** An int for each job, stored in an array because a trial has millions of jobs. */
final class JobCounters {
  private final BitSet jobs = new BitSet();
  private int[] values = new int[1024];

  int getValue(int job) {
    return job < values.length ? values[job] : 0;
  }

  void setValue(int job, int value) {
    if (job >= values.length) {
      values = Arrays.copyOf(values, 2 * job);
    }
    values[job] = value;
    jobs.set(job);
  }

  void increment(int job) {
    setValue(job, getValue(job) + 1);
  }

  /** The jobs that have a value. */
  BitSet getJobs() {
    return jobs;
  }
}
