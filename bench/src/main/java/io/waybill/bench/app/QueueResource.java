package io.waybill.bench.app;

import static java.util.stream.Collectors.toMap;

import io.waybill.JobState;
import io.waybill.Queues;
import io.waybill.bench.load.ProgressMonitor;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** Creates the queues of a round, and waits for their jobs. */
@Path("queues")
@RequestScoped
public class QueueResource {
  @Inject private Queues queues;

  /**
   * Creates a queue or subscription from lines of {@code SETTING=VALUE}, and restarts the workers'
   * count.
   */
  @POST
  @Path("create/{queue}")
  public void createQueue(@PathParam("queue") String queue, String settings) {
    queues.put(
        queue,
        settings
            .lines()
            .map(line -> line.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1])));
    IdleWorker.PROCESSED_COUNT.reset();
  }

  /** Creates a topic. */
  @POST
  @Path("create-topic/{topic}")
  public void createTopic(@PathParam("topic") String topic) {
    queues.putTopic(topic);
  }

  /** Returns when the workers have run exactly {@code jobCount} jobs. */
  @POST
  @Path("await-workers/{jobs}")
  public void awaitWorkers(@PathParam("jobs") long jobCount) throws Exception {
    ProgressMonitor.awaitCount("processed jobs", jobCount, IdleWorker.PROCESSED_COUNT::sum);
  }

  /** Returns when the history has exactly {@code jobCount} jobs of the queue in {@code state}. */
  @POST
  @Path("await-history/{queue}/{state}/{jobs}")
  public void awaitHistory(
      @PathParam("queue") String queue,
      @PathParam("state") JobState state,
      @PathParam("jobs") long jobCount)
      throws Exception {
    ProgressMonitor.awaitCount(
        state + " jobs of " + queue,
        jobCount,
        () -> queues.get(queue).counts().getOrDefault(state, 0L));
  }

  /**
   * Returns when exactly {@code jobCount} jobs have succeeded in the queues whose names start with
   * {@code prefix}.
   */
  @POST
  @Path("await-all/{prefix}/{jobs}")
  public void awaitAll(@PathParam("prefix") String prefix, @PathParam("jobs") long jobCount)
      throws Exception {
    ProgressMonitor.awaitCount(
        "jobs of " + prefix,
        jobCount,
        () ->
            queues.list().stream()
                .filter(queue -> queue.name().startsWith(prefix))
                .mapToLong(queue -> queue.counts().getOrDefault(JobState.SUCCEEDED, 0L))
                .sum());
  }

  /** Returns when retention has removed all {@code jobCount} jobs of the queue. */
  @POST
  @Path("await-removed/{queue}/{jobs}")
  public void awaitRemoved(@PathParam("queue") String queue, @PathParam("jobs") long jobCount)
      throws Exception {
    ProgressMonitor.awaitCount(
        "removed jobs of " + queue,
        jobCount,
        () ->
            jobCount
                - queues.get(queue).counts().values().stream().mapToLong(Long::longValue).sum());
  }
}
