package io.waybill.campaign.check;

/** The ways in which a delivery guarantee can be violated. */
public enum Violation {
  LOST("lost: accepted, but not processed"),
  UNEXPECTED("unexpected: processed or recorded, but rejected, rolled back or never sent"),
  PARTIAL_SEND("partial: an interrupted send created only some of its jobs"),
  DUPLICATED("duplicated transactional effects"),
  REPEATED("repeats beyond the bound, or with no crash"),
  OUT_OF_ORDER("started before an earlier job of their order key had ended"),
  EARLY_START("started before their delay or retry delay had passed"),
  KEY_LIMIT_EXCEEDED("started beyond the concurrency limit of their fairness key"),
  EARLY_JOIN("joins that started before a member had ended"),
  HISTORY_MISMATCH("missing, duplicated, in a wrong state or miscounted in the history"),
  IN_DOUBT("XA transactions left in doubt");

  final String description;

  Violation(String description) {
    this.description = description;
  }
}
