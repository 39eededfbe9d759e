package io.waybill.bench.app.scheduling;

import io.waybill.Job;
import io.waybill.JobQuery;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sends delayed, keyed and grouped jobs. A measurement's response has one number per line. */
@Path("scheduling")
@RequestScoped
public class SchedulingResource {
  private static final int JOBS_PER_COMMIT = 100;
  private static final Duration MIN_DELAY = Duration.ofSeconds(1);
  private static final int MAX_OVERTAKING_JOBS = 1000;
  private static final int PAUSE_AFTER_SEND_MILLIS = 20;
  private static final String LARGE_TENANT = "large";
  private static final String SMALL_TENANT = "small";

  @Inject private Waybill waybill;
  @Inject private Queues queues;
  @Inject private Jobs jobs;
  @Inject private LatencySamples samples;
  @Inject private SlotGate gate;
  @Resource private ManagedThreadFactory threadFactory;

  /** Pauses the queue, and returns when the history has all of the delayed jobs. */
  @POST
  @Path("store-delayed/{queue}/{jobs}/{dueAt}")
  public void storeDelayedJobs(
      @PathParam("queue") String queue,
      @PathParam("jobs") int jobCount,
      @PathParam("dueAt") long dueAtMillis)
      throws Exception {
    queues.pause(queue);
    Job job = Job.of(queue, "work", Payloads.SMALL).withRunAt(Instant.ofEpochMilli(dueAtMillis));
    sendJobs(jobCount, _ -> job);
    ProgressMonitor.assertCount(
        "stored jobs of " + queue,
        jobCount,
        jobs.counts(JobQuery.ALL.where(JobQuery.Field.QUEUE, queue)).values().stream()
            .mapToLong(Long::longValue)
            .sum());
    queues.resume(queue);
  }

  /** Sends jobs that are due one millisecond apart, and returns each one's lateness. */
  @POST
  @Path("lateness/{queue}/{jobs}")
  public String measureLateness(@PathParam("queue") String queue, @PathParam("jobs") int jobCount)
      throws Exception {
    Instant firstDueAt = Instant.now().plus(MIN_DELAY).truncatedTo(ChronoUnit.MILLIS);
    sendJobs(
        jobCount,
        index -> {
          Instant dueAt = firstDueAt.plusMillis(index);
          return Job.of(queue, "due", dueAt.toString()).withRunAt(dueAt);
        });
    var lines = new StringJoiner("\n");
    for (int i = 0; i < jobCount; i++) {
      lines.add(Long.toString(samples.takeSample()));
    }
    return lines.toString();
  }

  /** Fills the paused queue, so that every key has waiting jobs, and then resumes it. */
  @POST
  @Path("send-keyed/{queue}/{jobs}/{keys}")
  public void sendWithFairnessKeys(
      @PathParam("queue") String queue,
      @PathParam("jobs") int jobCount,
      @PathParam("keys") int keyCount)
      throws Exception {
    queues.pause(queue);
    Job job = Job.of(queue, "work", Payloads.SMALL);
    sendJobs(jobCount, index -> job.withFairnessKey("tenant-" + index % keyCount));
    queues.resume(queue);
  }

  /**
   * Fills the queue's slots and its backlog with one tenant's jobs. Then sends another tenant's
   * jobs sequentially, and returns for each how many jobs started between its send and its start.
   */
  @POST
  @Path("fair-start/{queue}/{slots}/{backlog}/{jobs}")
  public String countEarlierStarts(
      @PathParam("queue") String queue,
      @PathParam("slots") int slotCount,
      @PathParam("backlog") int backlogSize,
      @PathParam("jobs") int jobCount)
      throws Exception {
    gate.startBlocking();
    try {
      Job backlogJob = createTenantJob(queue, LARGE_TENANT);
      sendJobs(backlogSize, _ -> backlogJob);
      for (int i = 0; i < slotCount; i++) {
        gate.awaitStart();
      }
      var lines = new StringJoiner("\n");
      for (int i = 0; i < jobCount; i++) {
        // The small tenant had the last turn, so a job of the large one starts first.
        gate.freeSlot();
        gate.awaitStart();
        waybill.send(createTenantJob(queue, SMALL_TENANT));
        Thread.sleep(PAUSE_AFTER_SEND_MILLIS);
        lines.add(Integer.toString(countStartsBeforeSmallTenant()));
      }
      return lines.toString();
    } finally {
      gate.stopBlocking(slotCount);
    }
  }

  private int countStartsBeforeSmallTenant() throws InterruptedException {
    for (int startCount = 0; startCount < MAX_OVERTAKING_JOBS; startCount++) {
      gate.freeSlot();
      if (gate.awaitStart().equals(SMALL_TENANT)) {
        return startCount;
      }
    }
    throw new IllegalStateException(
        "The small tenant's job did not start within " + MAX_OVERTAKING_JOBS + " starts");
  }

  /** Runs groups sequentially, and returns the time from each one's last member to its join. */
  @POST
  @Path("join/{queue}/{groups}/{members}")
  public String measureJoins(
      @PathParam("queue") String queue,
      @PathParam("groups") int groupCount,
      @PathParam("members") int memberCount)
      throws InterruptedException {
    var lines = new StringJoiner("\n");
    for (int i = 0; i < groupCount; i++) {
      var group =
          waybill.sendGroup(
              Collections.nCopies(memberCount, Job.of(queue, "member", Payloads.SMALL)));
      waybill.send(Job.of(queue, "join", Payloads.SMALL).after(group));
      lines.add(Long.toString(samples.takeSample()));
    }
    return lines.toString();
  }

  private static Job createTenantJob(String queue, String tenant) {
    return Job.of(queue, "occupy", tenant).withFairnessKey(tenant);
  }

  private void sendJobs(int jobCount, IntFunction<Job> jobFactory) throws Exception {
    var nextIndex = new AtomicInteger();
    ClientThreads.repeatCall(
        jobCount / JOBS_PER_COMMIT,
        threadFactory,
        () -> {
          int first = nextIndex.getAndAdd(JOBS_PER_COMMIT);
          waybill.sendAll(
              IntStream.range(first, first + JOBS_PER_COMMIT).mapToObj(jobFactory).toList());
        });
  }
}
