package io.waybill.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Reads a server's history through the remote beans, and waits for expected states. */
public final class HistoryClient {
  private final RemoteEjbClient remote;

  public HistoryClient(Server server) {
    remote = new RemoteEjbClient(server);
  }

  /** Waits until the job is in this state, and returns it. */
  public JobRecord awaitState(JobId id, JobState state) {
    return awaitWithTimeout()
        .until(() -> remote.getWaybill().find(id).orElseThrow(), job -> job.state() == state);
  }

  /** Waits until the query matches one job, in this state, and returns it. */
  public JobRecord awaitSingleJob(JobQuery query, JobState state) {
    return awaitWithTimeout()
        .until(
            () -> remote.getJobs().search(query).items(),
            jobs -> jobs.size() == 1 && jobs.get(0).state() == state)
        .get(0);
  }

  /** Waits until exactly this many of the queue's jobs are in this state. */
  public void awaitCount(String queue, JobState state, long count) {
    awaitWithTimeout()
        .untilAsserted(
            () -> assertThat(remote.getQueues().get(queue).counts()).containsEntry(state, count));
  }

  /** Every job of the queue. */
  public List<JobRecord> getAllJobs(String queue) {
    JobQuery query = JobQuery.ALL.where(JobQuery.Field.QUEUE, queue);
    var jobs = new ArrayList<JobRecord>();
    String cursor = null;
    do {
      Page<JobRecord> page = remote.getJobs().search(query.page(cursor, Limits.PAGE_SIZE));
      jobs.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return jobs;
  }

  private static ConditionFactory awaitWithTimeout() {
    return Awaitility.await().atMost(Duration.ofSeconds(60));
  }
}
