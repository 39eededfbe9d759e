package io.waybill;

import java.time.Duration;

/** The limits above which Waybill rejects input, or truncates it with a visible marker. */
public final class Limits {
  /** A body or result, in bytes; for a JMS text message, in characters. */
  public static final long BODY_BYTES = 100L << 20;

  /** A map body, which cannot be streamed. */
  public static final int MAP_BYTES = 8 << 20;

  /** A job's headers and properties together, as the broker encodes them. */
  public static final int HEADER_BYTES = 64 << 10;

  /** A queue's, topic's or action's name. */
  public static final int NAME_LENGTH = 120;

  /** A fairness key or a unique key, in characters. */
  public static final int KEY_LENGTH = 255;

  /** Jobs in one {@link Waybill#sendAll}. */
  public static final int JOBS_PER_SEND = 100_000;

  /** Jobs that one job waits for; see {@link Job#after}. */
  public static final int DEPENDENCIES_PER_JOB = 500;

  /** Jobs in one {@link Waybill#sendGroup}. */
  public static final int JOBS_PER_GROUP = 1_000_000;

  /** The failure handlers of one job; see {@link Job#onFailure}. */
  public static final int FAILURE_HANDLERS = 100;

  /** The failure handlers of one job together, with their bodies, in bytes. */
  public static final int FAILURE_HANDLER_BYTES = 32 << 10;

  /** Jobs in one bulk operation. */
  public static final int JOBS_PER_OPERATION = 250_000;

  /** Jobs on one page of results. */
  public static final int PAGE_SIZE = 1000;

  /** Where the Jobs page stops counting the matches of a search by value or time. */
  public static final int COUNTED_MATCHES = 1000;

  /** A stored stack trace, in characters. */
  public static final int ERROR_LENGTH = 16_000;

  /** A stored error message, log line or status, in characters. */
  public static final int LINE_LENGTH = 1000;

  /** The newest log lines kept for a job. */
  public static final int LOG_LINES = 500;

  /** The newest attempts kept for a job. */
  public static final int ATTEMPTS_KEPT = 100;

  /** One wait for a reply or a job. */
  public static final Duration WAIT = Duration.ofHours(1);

  /** A delay, time to live or any other duration. */
  public static final Duration DURATION = Duration.ofDays(3650);

  /** Items in one batch. A batch queue that has collected this many releases them. */
  public static final int BATCH_ITEMS = 1_000_000;

  /** The result of one item of a batch, in bytes. */
  public static final int ITEM_RESULT_BYTES = 64 << 10;

  /** Steps of one job, including its waits and the failure handlers that it registers. */
  public static final int STEPS_PER_JOB = 1000;

  /** A step's result or a signal's body, in bytes. */
  public static final int STEP_RESULT_BYTES = 256 << 10;

  /** The results of one job's steps together, in bytes. */
  public static final int STEP_RESULTS_PER_JOB_BYTES = 16 << 20;

  /** Signals that one job keeps. */
  public static final int SIGNALS_PER_JOB = 1000;

  private Limits() {}
}
