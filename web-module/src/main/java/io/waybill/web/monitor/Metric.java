package io.waybill.web.monitor;

/** The name and help text of each metric that is read at scrape time. */
enum Metric {
  CHECK_UP("check_up", "1 if the health check passes"),
  HEAP_USED("heap_used_bytes", "This node's heap in use"),
  THREADS("threads", "This node's threads"),
  DISK_FREE("disk_free_bytes", "Free space on the broker's disk"),
  DISK_RESERVE("disk_reserve_bytes", "Free space below which sends are rejected"),
  BROKER_MEMORY("broker_memory_bytes", "Messages in the broker's heap"),
  LEDGER_MESSAGES("ledger_messages", "Ledger messages that are not yet written"),
  LEDGER_LAG("ledger_lag_seconds", "Age of the oldest unwritten ledger message"),
  THROTTLED("queue_throttled", "1 if the queue's senders are slowed because its history lags"),
  REJECTED_SENDS("sends_rejected", "Rejected sends whose client got no error"),
  STRAY_MESSAGES("stray_messages", "Messages in broker queues that are neither jobs nor replies"),
  JOBS("jobs", "Jobs in the history"),
  PAUSED("queue_paused", "1 if an operator or the breaker has paused the queue"),
  ACTIONS_WITHOUT_WORKER("queue_actions_without_worker", "Actions with jobs waiting and no worker"),
  OLDEST_WAIT("queue_oldest_wait_seconds", "Longest wait of a job that is ready to start"),
  STALL_TIME("queue_stuck_seconds", "How long consumers have held jobs and finished none");

  final String fullName;
  final String help;

  Metric(String name, String help) {
    this.fullName = "waybill_" + name;
    this.help = help;
  }
}
