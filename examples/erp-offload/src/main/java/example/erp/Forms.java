package example.erp;

import io.waybill.Job;
import io.waybill.Waybill;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.Map;

/** Each form submits its slow work to a queue, and returns the job's id. */
@ApplicationScoped
@Path("/")
@Produces("text/plain")
public class Forms {
  @Inject Waybill waybill;

  @POST
  @Path("print")
  public String print(
      @FormParam("order") @Positive int order,
      @FormParam("pieces") @Positive @Max(100_000) int pieces) {
    return submitJob(Job.of("printer-1", "print-shop-order", new ShopOrder(order, pieces)), order);
  }

  /** The built-in action {@code http} makes the call, so this needs no worker. */
  @POST
  @Path("ship")
  public String ship(@FormParam("order") @Positive int order) {
    return submitJob(
        Job.of("shipping", "http", Map.of("order", order)).withProperty("target", "carrier"),
        order);
  }

  private String submitJob(Job job, int order) {
    return waybill.send(job.withLabel("Shop order " + order)).toString();
  }
}
