package io.waybill.wire.message;

import java.util.Arrays;
import java.util.Optional;

/** The subject of a broadcast or request between nodes. */
public enum PeerSubject {
  NODE_STATUS("status"),
  LEDGER_FLUSHED("flushed"),
  THROTTLE_SENDS("throttle"),
  QUEUE_RESUMED("resumed"),

  HAS_RUNNING_JOBS("running"),
  RENEW_LEASE("renew-lease"),
  COMPLETE_LEASE("complete-lease"),
  FAIL_LEASE("fail-lease"),

  // The tag of a reload request is also the name of the cache's cluster lock.
  RELOAD_ACCOUNTS("roster"),
  RELOAD_CONTROL_REQUESTS("orders"),
  RELOAD_HANDLER_ACTIONS("handler-actions"),
  RELOAD_QUEUES("catalog"),
  RELOAD_SCHEDULES("schedules"),
  RELOAD_TARGETS("targets");

  private final String tag;

  PeerSubject(String tag) {
    this.tag = tag;
  }

  /** Returns the value of {@link PeerMessageProperties#SUBJECT}. */
  public String getTag() {
    return tag;
  }

  public static Optional<PeerSubject> findByTag(String tag) {
    return Arrays.stream(values()).filter(subject -> subject.tag.equals(tag)).findFirst();
  }
}
