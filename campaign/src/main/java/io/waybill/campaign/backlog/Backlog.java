package io.waybill.campaign.backlog;

import java.util.Locale;

/** The kinds of jobs that cannot start. Each has a queue of its own, whose retries take a day. */
public enum Backlog {
  DELAYED(5_000_000, "scheduled", "action=fail&delay=P1D"),
  RETRYING(1_000_000, "retrying", "action=fail"),
  /** The first job fails, and keeps the key until its retry. */
  ORDER_KEY(1_000_000, "waiting", "action=fail&orderKey=one"),
  NO_WORKER(1_000_000, "waiting", "action=undeployed"),
  SLEEPING(1_000_000, "scheduled", "action=sleep");

  /** The state of its jobs in the history. */
  final String state;

  /** The parameters of the application's call that sends its jobs. */
  final String sendQuery;

  private final int fullJobCount;

  Backlog(int fullJobCount, String state, String sendQuery) {
    this.fullJobCount = fullJobCount;
    this.state = state;
    this.sendQuery = sendQuery;
  }

  int getJobCount(double scale) {
    return (int) Math.max(1, Math.round(fullJobCount * scale));
  }

  /** Returns the number of additional jobs that block the others. */
  int getBlockingJobCount() {
    return this == ORDER_KEY ? 1 : 0;
  }

  String getQueue() {
    return "backlog-" + this;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
