package io.waybill.bench.app;

import static java.util.stream.Collectors.joining;

import io.waybill.Job;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.bench.load.FacadeClient;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.PickupLatency;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures one caller's sequential jobs. Each response has one latency in nanoseconds per line. */
@Path("latency")
@RequestScoped
public class LatencyResource {
  @Inject private Waybill waybill;
  @Inject private Queues queues;

  /** Measures the time until the worker starts. */
  @POST
  @Path("pick-up/{queue}/{jobs}")
  public String measurePickups(@PathParam("queue") String queue, @PathParam("jobs") int jobCount)
      throws InterruptedException {
    return joinLines(
        PickupLatency.measureLatencies(
            jobCount, () -> waybill.send(Job.of(queue, "start", Payloads.SMALL))));
  }

  /** Measures the time until the reply is received. */
  @POST
  @Path("round-trip/{queue}/{jobs}")
  public String measureRoundTrips(
      @PathParam("queue") String queue, @PathParam("jobs") int jobCount) {
    return joinLines(Stream.generate(() -> timeRoundTrip(queue)).limit(jobCount).toList());
  }

  /**
   * Releases a pull queue's backlog to the worker, and measures round trips until it is drained.
   */
  @POST
  @Path("during-backlog/{queue}/{backlog}/{waiting}")
  public String measureDuringBacklog(
      @PathParam("queue") String queue,
      @PathParam("backlog") String backlog,
      @PathParam("waiting") int backlogSize) {
    List<Long> latencies = new ArrayList<>();
    queues.put(backlog, Map.of("pull", "false"));
    do {
      latencies.add(timeRoundTrip(queue));
    } while (IdleWorker.PROCESSED_COUNT.sum() - latencies.size() < backlogSize);
    return joinLines(latencies);
  }

  private long timeRoundTrip(String queue) {
    long start = System.nanoTime();
    new FacadeClient(waybill, Thread::new).requestOnce(queue, Payloads.SMALL);
    return System.nanoTime() - start;
  }

  private static String joinLines(List<Long> numbers) {
    return numbers.stream().map(String::valueOf).collect(joining("\n"));
  }
}
