package io.waybill.bench.peer;

import static org.jobrunr.server.BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration;

import io.waybill.bench.load.Payloads;
import io.waybill.bench.measure.SendMode;
import java.time.Duration;
import java.util.stream.Stream;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/**
 * JobRunr at its shortest poll interval. The dashboard, which sends its usage data, is never
 * started.
 */
public final class JobRunrPeer implements Peer {
  /** A job. Using a request avoids JobRunr's analysis of a lambda. */
  public record Request(String body) implements JobRequest {
    @Override
    public Class<Handler> getJobRequestHandler() {
      return Handler.class;
    }
  }

  /** The worker. */
  public static final class Handler implements JobRequestHandler<Request> {
    @Override
    public void run(Request request) {
      PeerMain.PROCESSED_COUNT.increment();
    }
  }

  private final JobRequestScheduler scheduler;

  JobRunrPeer(PeerDatabase database) {
    scheduler =
        JobRunr.configure()
            .useStorageProvider(SqlStorageProviderFactory.using(database.getPool()))
            .useBackgroundJobServer(
                usingStandardBackgroundJobServerConfiguration()
                    .andWorkerCount(16)
                    .andPollIntervalInSeconds(5))
            .initialize()
            .getJobRequestScheduler();
  }

  @Override
  public String getTableName() {
    return "jobrunr_jobs";
  }

  @Override
  public void send(SendMode sendMode) {
    if (sendMode == SendMode.SINGLE) {
      scheduler.enqueue(new Request(Payloads.SMALL));
    } else {
      scheduler.enqueue(
          Stream.generate(() -> new Request(Payloads.SMALL)).limit(sendMode.getJobsPerCommit()));
    }
  }

  @Override
  public String getUnfinishedQuery() {
    return "select 1 from jobrunr_jobs where state in ('ENQUEUED', 'PROCESSING')";
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  /** Waiting for the next poll would otherwise be up to half of a round. */
  @Override
  public Duration getExcludedIdleTime(Duration idle) {
    return idle;
  }

  @Override
  public void close() {
    JobRunr.destroy();
  }
}
