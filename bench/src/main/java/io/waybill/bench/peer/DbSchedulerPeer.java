package io.waybill.bench.peer;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.PickupLatency;
import io.waybill.bench.measure.SendMode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** db-scheduler with lock-and-fetch polling, its fastest mode on PostgreSQL. */
final class DbSchedulerPeer implements Peer {
  private static final String SCHEMA =
      """
      create table scheduled_tasks (
        task_name text not null, task_instance text not null, task_data bytea,
        execution_time timestamptz not null, picked boolean not null, picked_by text,
        last_success timestamptz, last_failure timestamptz, consecutive_failures int,
        last_heartbeat timestamptz, version bigint not null, priority smallint,
        primary key (task_name, task_instance));
      create index on scheduled_tasks (execution_time);
      create index on scheduled_tasks (last_heartbeat)
      """;

  private final AtomicLong ids = new AtomicLong();
  private final OneTimeTask<String> task =
      Tasks.oneTime("nothing", String.class)
          .execute((instance, context) -> PeerMain.PROCESSED_COUNT.increment());
  private final OneTimeTask<String> timedTask =
      Tasks.oneTime("timed", String.class)
          .execute((instance, context) -> PickupLatency.recordStart());
  private final Scheduler scheduler;

  DbSchedulerPeer(PeerDatabase database, SendMode sendMode) throws SQLException {
    database.execute(SCHEMA);
    scheduler =
        Scheduler.create(database.getPool(), task, timedTask)
            .threads(sendMode == SendMode.SINGLE ? 50 : 20)
            .pollUsingLockAndFetch(4, 20)
            .pollingInterval(Duration.ofMillis(100))
            .enableImmediateExecution()
            .build();
    scheduler.start();
  }

  @Override
  public String getTableName() {
    return "scheduled_tasks";
  }

  @Override
  public void send(SendMode sendMode) {
    if (sendMode == SendMode.SINGLE) {
      scheduler.schedule(createTaskInstance(), Instant.now());
    } else {
      scheduler.scheduleBatch(
          Stream.<TaskInstance<?>>generate(this::createTaskInstance)
              .limit(sendMode.getJobsPerCommit())
              .toList(),
          Instant.now());
    }
  }

  void sendTimed() {
    scheduler.schedule(
        timedTask.instance(Long.toString(ids.incrementAndGet()), Payloads.SMALL), Instant.now());
  }

  private TaskInstance<String> createTaskInstance() {
    return task.instance(Long.toString(ids.incrementAndGet()), Payloads.SMALL);
  }

  @Override
  public String getUnfinishedQuery() {
    return "select 1 from scheduled_tasks";
  }

  @Override
  public boolean keepsHistory() {
    return false;
  }

  @Override
  public Duration getExcludedIdleTime(Duration idle) {
    return Duration.ZERO;
  }

  @Override
  public void close() {
    scheduler.stop();
  }
}
