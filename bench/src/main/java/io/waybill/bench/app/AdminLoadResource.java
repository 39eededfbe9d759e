package io.waybill.bench.app;

import io.waybill.BulkOperations;
import io.waybill.Jobs;
import io.waybill.bench.load.FacadeAdminClient;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** Runs the {@link FacadeAdminClient} on the injected facade. */
@Path("admin")
@RequestScoped
public class AdminLoadResource {
  @Inject private Jobs history;
  @Inject private BulkOperations bulk;

  /** Finds one job. */
  @POST
  @Path("search/{order}")
  public void searchJob(@PathParam("order") String order) {
    new FacadeAdminClient(history, bulk).searchJob(order);
  }

  /** Reads a queue's records. */
  @POST
  @Path("export/{queue}/{jobs}")
  public void exportJobs(@PathParam("queue") String queue, @PathParam("jobs") int jobCount) {
    new FacadeAdminClient(history, bulk).exportJobs(queue, jobCount);
  }

  /** Makes the queue's jobs succeed from now on. */
  @POST
  @Path("fix/{queue}")
  public void fixQueue(@PathParam("queue") String queue) {
    FailingWorker.FIXED_QUEUES.add(queue);
  }

  /** Starts a retry of its failures. */
  @POST
  @Path("retry/{queue}")
  public void retryFailures(@PathParam("queue") String queue) {
    new FacadeAdminClient(history, bulk).retryFailures(queue);
  }
}
