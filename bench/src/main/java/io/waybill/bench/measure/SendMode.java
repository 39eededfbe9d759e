package io.waybill.bench.measure;

import java.util.Locale;

/** The two ways of sending on which the systems are compared. */
public enum SendMode {
  /** One job per commit. */
  SINGLE(1),
  /** A hundred jobs per commit. */
  BATCH(100);

  /** The step in which the rounds of both grow. */
  public static final int STEP = 100;

  private final int jobsPerCommit;

  SendMode(int jobsPerCommit) {
    this.jobsPerCommit = jobsPerCommit;
  }

  /** Jobs in one commit. */
  public int getJobsPerCommit() {
    return jobsPerCommit;
  }

  /** The name in the table. */
  public String getScenarioName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
