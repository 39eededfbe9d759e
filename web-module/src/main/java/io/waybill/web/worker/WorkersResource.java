package io.waybill.web.worker;

import io.waybill.server.facade.ConnectionsBean;
import io.waybill.server.facade.ConnectionsBean.DeployedWorker;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The deployed workers. */
@Path("workers")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class WorkersResource {
  @Inject ConnectionsBean connections;

  /** The workers, sorted by queue and action. */
  public record WorkerList(List<DeployedWorker> workers) {}

  @GET
  @Operation(summary = "List the worker methods that are deployed on this node")
  public WorkerList listWorkers() {
    return new WorkerList(connections.listWorkers());
  }
}
