package io.waybill;

import java.util.List;

/** The names of the message properties that a JMS or STOMP client exchanges with Waybill. */
public final class Property {
  /** Selects the worker method. */
  public static final String ACTION = "action";

  /** See {@link Job#withIdempotencyKey}. */
  public static final String IDEMPOTENCY_KEY = "idempotencyKey";

  /** See {@link Job#withFairnessKey}. */
  public static final String FAIRNESS_KEY = "fairnessKey";

  /** See {@link Job#withUniqueKey}. */
  public static final String UNIQUE_KEY = "uniqueKey";

  /** A duration as text, like {@code 5s}; see {@link Job#withDebounce}. */
  public static final String DEBOUNCE = "debounce";

  /** See {@link Job#withLabel}. */
  public static final String LABEL = "label";

  /** Job ids separated by commas; see {@link Job#after}. */
  public static final String AFTER = "afterJob";

  /** With {@link #AFTER}: {@code succeeded}, {@code finished} or {@code failed}. */
  public static final String WHEN = "when";

  /** A UUID; see {@link Job#withGroup}. */
  public static final String JOB_GROUP = "jobGroup";

  /** True on the last job that a JMS or STOMP client sends; see {@link Waybill#sealGroup}. */
  public static final String SEAL_JOB_GROUP = "sealJobGroup";

  /** Handlers as {@code queue:action}, separated by commas; see {@link Job#onFailure}. */
  public static final String ON_FAILURE = "onFailure";

  /** On a failure handler: the id of the job that failed. */
  public static final String FAILED_JOB = "failedJob";

  /** On a failure handler: {@code failed}, {@code expired} or {@code interrupted}. */
  public static final String FAILED_STATE = "failedState";

  /** On a failure handler: the error of the job that failed. */
  public static final String FAILED_ERROR = "failedError";

  /** False for {@link Job#withoutExpiryNotice}. */
  public static final String EXPIRY_NOTICE = "expiryNotice";

  /** See {@link Job#withLateNoticeTo}. */
  public static final String LATE_NOTICE_TO = "lateNoticeTo";

  /** For the actions {@code http}, {@code mail} and {@code forward}: one of the {@link Targets}. */
  public static final String TARGET = "target";

  /** See {@link Trace}. */
  public static final String TRACE_PARENT = "traceparent";

  /** See {@link Trace}. */
  public static final String TRACE_STATE = "tracestate";

  /** On a delivered job and on its reply: the job's id. */
  public static final String JOB_ID = "waybillId";

  /** A name: the message is then no job, but a signal to the job {@link #JOB_ID}. */
  public static final String SIGNAL = "waybillSignal";

  /** On a reply: how the job ended. */
  public static final String STATE = "state";

  /** On a reply: why the job did not succeed. */
  public static final String ERROR = "error";

  /** On a reply: true if the job finished after its deadline. */
  public static final String LATE = "late";

  private static final List<String> RESERVED_PREFIXES = List.of("waybill", "_AMQ", "__AMQ", "JMS");

  private Property() {}

  /** Whether the name belongs to Waybill, JMS or the broker rather than to the sender. */
  public static boolean isReserved(String name) {
    for (String prefix : RESERVED_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return name.equals(ACTION);
  }

  static String requireValidName(String name) {
    String stripped = name.strip();
    if (stripped.isEmpty() || isReserved(stripped)) {
      throw WaybillException.invalid(
          "\"%s\" cannot name a property: it is empty, \"action\", or starts with one of %s",
          name, RESERVED_PREFIXES);
    }
    return stripped;
  }
}
