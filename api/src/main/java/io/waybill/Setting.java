package io.waybill;

import io.waybill.internal.text.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** A queue's settings: each one's key, type, default and range. */
public enum Setting {
  /**
   * Jobs that one server runs at once. On a pull queue: jobs that all its consumers hold at once,
   * with 0, its default, for no limit.
   */
  CONCURRENCY(
      "concurrency",
      Type.NUMBER,
      "8",
      0,
      1000,
      "Jobs that one server runs at once. On a pull queue, jobs that all consumers hold; 0 for no limit."),
  /** The number of attempts after which a job is failed. */
  MAX_ATTEMPTS("maxAttempts", Type.NUMBER, "10", 1, 1000, "Attempts before a job rests as failed."),
  /** The delay before the first retry. */
  RETRY_DELAY(
      "retryDelay",
      Type.DURATION,
      "1s",
      0,
      "The wait before the first retry. It doubles each time."),
  /** The maximum delay between attempts. */
  MAX_RETRY_DELAY("maxRetryDelay", Type.DURATION, "1h", 0, "The longest wait between attempts."),
  /** How long one attempt may run. */
  TIME_LIMIT("timeLimit", Type.DURATION, "1d", 100, "How long one attempt may run."),
  /** The maximum number of job starts in each rate period. */
  RATE_LIMIT(
      "rateLimit",
      Type.NUMBER,
      "0",
      0,
      1_000_000,
      "Starts in each rate period, evenly spaced; 0 for no limit."),
  /** The period of the rate limit. */
  RATE_PERIOD("ratePeriod", Type.DURATION, "1s", 1, "The period of the rate limit."),
  /** The maximum number of running jobs for each fairness key. */
  CONCURRENCY_PER_KEY(
      "concurrencyPerKey",
      Type.NUMBER,
      "0",
      0,
      1_000_000,
      "Jobs of one fairness key that run at once, on all servers; 0 for no limit."),
  /** The maximum number of job starts in each rate period, for each fairness key. */
  RATE_LIMIT_PER_KEY(
      "rateLimitPerKey",
      Type.NUMBER,
      "0",
      0,
      1_000_000,
      "Starts of one fairness key in each rate period, evenly spaced; 0 for no limit."),
  /** Whether jobs with one key run in order. */
  ORDER_BY_KEY(
      "orderByKey",
      Type.FLAG,
      "true",
      0,
      "Run jobs that share an order key one at a time, in order."),
  /** Whether a job may start only once. */
  NEVER_REPEAT(
      "neverRepeat",
      Type.FLAG,
      "false",
      0,
      "Start each job once: no retry, and after a crash it waits for an operator."),
  /** The number of consecutive failures that pause the queue. */
  BREAKER_FAILURES(
      "breakerFailures",
      Type.NUMBER,
      "0",
      0,
      1_000_000,
      "Failed attempts in a row that pause the queue; 0 for no breaker."),
  /** The interval between the circuit breaker's probes. */
  BREAKER_PROBE(
      "breakerProbe", Type.DURATION, "30s", 100, "How often a tripped breaker tries one job."),
  /** The time to live of a reply. */
  REPLY_TTL("replyTtl", Type.DURATION, "1d", 100, "How long a reply waits at its reply address."),
  /** Whether external consumers process the jobs. */
  PULL("pull", Type.FLAG, "false", 0, "Leave the jobs to outside consumers."),
  /** The time without a heartbeat after which a pull client's lease expires. */
  LEASE("lease", Type.DURATION, "1m", 500, "How long a client that took a job may be silent."),
  /** Whether jobs are collected into batches even if only an operator releases them. */
  BATCH_ON_REQUEST(
      "batchOnRequest",
      Type.FLAG,
      "false",
      0,
      "Collect jobs for an operator to release, even with no batch size, age or schedule."),
  /** The number of collected jobs that releases a batch. */
  BATCH_SIZE(
      "batchSize",
      Type.NUMBER,
      "0",
      0,
      Limits.BATCH_ITEMS,
      "Collect jobs, and release a batch when there are this many; 0 for no size."),
  /** The age of the oldest collected job at which a batch is released. */
  BATCH_AGE(
      "batchAge",
      Type.DURATION,
      "0s",
      0,
      "Collect jobs, and release a batch when the oldest has waited this long; 0 for no age."),
  /** The cron schedule on which batches are released. */
  BATCH_SCHEDULE(
      "batchSchedule",
      Type.TEXT,
      "",
      0,
      500,
      "Collect jobs, and release a batch at the times of this cron expression."),
  /** The time zone of the batch schedule. */
  BATCH_ZONE("batchZone", Type.TEXT, "UTC", 0, 100, "The time zone of the batch schedule."),
  /** How long a succeeded job stays in the history. */
  KEEP_SUCCEEDED(
      "keepSucceeded",
      Type.PERIOD,
      "30d",
      1000,
      "How long a succeeded job stays in the history, or forever."),
  /** How long a cancelled job stays in the history. */
  KEEP_CANCELLED(
      "keepCancelled",
      Type.PERIOD,
      "30d",
      1000,
      "How long a cancelled job stays in the history, or forever."),
  /** How long an expired job stays in the history. */
  KEEP_EXPIRED(
      "keepExpired",
      Type.PERIOD,
      "30d",
      1000,
      "How long an expired job stays in the history, or forever."),
  /** How long an unresolved failure stays in the history. */
  KEEP_FAILED(
      "keepFailed",
      Type.PERIOD,
      "forever",
      1000,
      "How long a failed or interrupted job stays while nobody deals with it, or forever."),
  /** How long a dismissed failure stays in the history. */
  KEEP_DISMISSED(
      "keepDismissed",
      Type.PERIOD,
      "30d",
      1000,
      "How long a dismissed job stays after it failed, or forever."),
  /** How long a finished job keeps its body and result. */
  KEEP_BODIES(
      "keepBodies",
      Type.PERIOD,
      "forever",
      1000,
      "How long a finished job keeps its body and result; forever for as long as the job."),
  /** How long consumers may hold jobs and finish none. */
  STALL_TIME(
      "stallTime",
      Type.DURATION,
      "15m",
      0,
      "How long consumers may hold jobs and finish none before health says so; 0 for no check."),
  /** The target that receives the queue's alerts. */
  ALERT_TARGET(
      "alertTarget",
      Type.TEXT,
      "",
      0,
      Limits.NAME_LENGTH,
      "The http, mail or forward target that gets alerts; empty for no alerts."),
  /** The wait time that raises an alert. */
  ALERT_WAIT(
      "alertWait",
      Type.DURATION,
      "15m",
      0,
      "Alert when a job has been free to start for this long; 0 for never."),
  /** The failure percentage that raises an alert. */
  ALERT_FAILURE_PERCENT(
      "alertFailurePercent",
      Type.NUMBER,
      "25",
      0,
      100,
      "Alert when this share of the last five minutes' jobs failed; 0 for never."),
  /** The time without a worker that raises an alert. */
  ALERT_NO_WORKER(
      "alertNoWorker",
      Type.DURATION,
      "1m",
      0,
      "Alert when waiting jobs have had no worker for this long; 0 for never."),
  /** The selector of the messages that a subscription receives. */
  SELECTOR(
      "selector",
      Type.TEXT,
      "",
      0,
      4000,
      "For a subscription, the JMS selector of the messages it gets.");

  /** How a value is written, and its Java type. */
  public enum Type {
    /** An {@code Integer}. */
    NUMBER,
    /** A {@code Duration}; see {@link Durations}. */
    DURATION,
    /** A {@code Duration}, or {@link Setting#FOREVER}, which is written {@code forever}. */
    PERIOD,
    /** A {@code Boolean}. */
    FLAG,
    /** A {@code String}. */
    TEXT
  }

  /** An infinite period. */
  public static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  static final String FOREVER_TEXT = "forever";

  private static final Pattern SEPARATORS = Pattern.compile("[\\s_-]");

  private final String key;
  private final Type type;
  private final String defaultText;
  private final long min;
  private final long max;
  private final String description;

  Setting(String key, Type type, String defaultText, long min, String description) {
    this(key, type, defaultText, min, Long.MAX_VALUE, description);
  }

  Setting(String key, Type type, String defaultText, long min, long max, String description) {
    this.key = key;
    this.type = type;
    this.defaultText = defaultText;
    this.min = min;
    this.max = max;
    this.description = description;
  }

  /** Finds a setting by its key, ignoring case and word separators. */
  public static Setting named(String key) {
    String normalizedKey = SEPARATORS.matcher(key).replaceAll("");
    return Arrays.stream(values())
        .filter(setting -> setting.key.equalsIgnoreCase(normalizedKey))
        .findFirst()
        .orElseThrow(() ->
            WaybillException.invalid(
                "\"%s\" is not a setting; use one of %s",
                key, Arrays.stream(values()).map(Setting::key).toList()));
  }

  /** The name in JSON and in {@link Queues#put}. */
  public String key() {
    return key;
  }

  /** How a value is written. */
  public Type type() {
    return type;
  }

  /** The value of a queue that does not set it. */
  public String defaultText() {
    return defaultText;
  }

  /** A one-sentence description for operators. */
  public String description() {
    return description;
  }

  Object parse(String input) {
    String text = input.isBlank() ? defaultText : input.strip();
    try {
      return switch (type) {
        case NUMBER -> parseNumber(text);
        case DURATION -> parseDuration(text);
        case PERIOD -> parsePeriod(text);
        case FLAG -> flag(text);
        case TEXT -> parseText(text);
      };
    } catch (WaybillException e) {
      throw e.inField(key);
    }
  }

  private int parseNumber(String text) {
    if (text.matches("\\+?\\d{1,9}(\\.0)?")) {
      int number = new BigDecimal(text).intValue();
      if (number >= min && number <= max) {
        return number;
      }
    }
    throw WaybillException.invalid("\"%s\" is not a whole number from %d to %d", text, min, max);
  }

  private Duration parsePeriod(String text) {
    try {
      return text.equalsIgnoreCase(FOREVER_TEXT) ? FOREVER : parseDuration(text);
    } catch (WaybillException e) {
      throw WaybillException.invalid("%s. Write %s for no end", e.getMessage(), FOREVER_TEXT);
    }
  }

  private Duration parseDuration(String text) {
    Duration duration = Durations.parse(text);
    if (duration.toMillis() < min) {
      throw WaybillException.invalid("%s is shorter than %dms", text, min);
    }
    return duration;
  }

  /** Parses a boolean. Also accepts yes, no, on, off, 1 and 0. */
  public static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw WaybillException.invalid("\"%s\" is neither true nor false", text);
    };
  }

  private String parseText(String text) {
    if (text.length() > max) {
      throw WaybillException.invalid("it is longer than %d characters", max);
    }
    return text;
  }
}
