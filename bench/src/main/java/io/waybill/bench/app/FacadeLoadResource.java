package io.waybill.bench.app;

import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.FacadeClient;
import io.waybill.bench.load.Payloads;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The clients that call the injected facade, in the workers' JVM. */
@Path("facade")
@RequestScoped
public class FacadeLoadResource {
  @Inject private Waybill waybill;
  @Resource private ManagedThreadFactory threadFactory;

  /** See {@link FacadeClient#send}. */
  @POST
  @Path("send/{queue}/{jobs}/{perCommit}/{bytes}")
  public void send(
      @PathParam("queue") String queue,
      @PathParam("jobs") int jobCount,
      @PathParam("perCommit") int jobsPerCommit,
      @PathParam("bytes") int bodyBytes)
      throws Exception {
    createClient().send(queue, jobCount, jobsPerCommit, bodyBytes);
  }

  /** The other features of a {@link FacadeClient}, which take the same arguments. */
  @POST
  @Path("{feature:publish|request|pull}/{name}/{jobs}/{bytes}")
  public void runFeature(
      @PathParam("feature") String feature,
      @PathParam("name") String name,
      @PathParam("jobs") int jobCount,
      @PathParam("bytes") int bodyBytes)
      throws Exception {
    switch (feature) {
      case "publish" -> createClient().publish(name, jobCount, bodyBytes);
      case "request" -> createClient().request(name, jobCount, bodyBytes);
      default -> createClient().pull(name, jobCount, bodyBytes);
    }
  }

  /** Sends 100 jobs per commit, each with one of 1,000 order keys or its own idempotency key. */
  @POST
  @Path("send-keyed/{queue}/{jobs}/{kind}")
  public void sendKeyed(
      @PathParam("queue") String queue,
      @PathParam("jobs") int jobCount,
      @PathParam("kind") String kind)
      throws Exception {
    Job job = Job.of(queue, "work", Payloads.SMALL);
    var count = new AtomicInteger();
    Supplier<Job> keyed =
        kind.equals("order")
            ? () -> job.withOrderKey("key-" + count.incrementAndGet() % 1000)
            : () -> job.withIdempotencyKey("key-" + count.incrementAndGet());
    ClientThreads.repeatCall(
        jobCount / 100,
        threadFactory,
        () -> waybill.sendAll(Stream.generate(keyed).limit(100).toList()));
  }

  /** Sends jobs whose property {@code order} is {@code QUEUE-0}, {@code QUEUE-1} and so on. */
  @POST
  @Path("send-orders/{queue}/{jobs}/{bytes}")
  public void sendOrders(
      @PathParam("queue") String queue,
      @PathParam("jobs") int jobCount,
      @PathParam("bytes") int bodyBytes)
      throws Exception {
    Job job = Job.of(queue, "work", Payloads.generateText(bodyBytes));
    var count = new AtomicInteger();
    ClientThreads.repeatCall(
        jobCount,
        threadFactory,
        () -> waybill.send(job.withProperty("order", queue + "-" + count.getAndIncrement())));
  }

  /** Sends each commit of 100 jobs to the next of the queues. */
  @POST
  @Path("spread/{prefix}/{queues}/{jobs}")
  public void sendAcrossQueues(
      @PathParam("prefix") String prefix,
      @PathParam("queues") int queueCount,
      @PathParam("jobs") int jobCount)
      throws Exception {
    var count = new AtomicInteger();
    ClientThreads.repeatCall(
        jobCount / 100,
        threadFactory,
        () ->
            waybill.sendAll(
                Collections.nCopies(
                    100,
                    Job.of(
                        prefix + count.getAndIncrement() % queueCount, "work", Payloads.SMALL))));
  }

  private FacadeClient createClient() {
    return new FacadeClient(waybill, threadFactory);
  }
}
