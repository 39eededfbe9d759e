package io.waybill.web.batch;

import io.waybill.Batches;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Lists the batch queues. */
@Path("batches")
@Tag(name = "Queues")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class BatchesResource {
  @Inject Batches batches;

  /** See {@link io.waybill.BatchQueueRecord}. */
  public record BatchQueue(
      String queue, long collected, @Nullable Instant since, @Nullable Instant releaseAt) {}

  /** All batch queues, sorted by name. */
  public record BatchQueueList(List<BatchQueue> queues) {}

  @GET
  @Operation(
      summary =
          "List what each batch queue has collected; search with q=kind:batch for the batches")
  public BatchQueueList listBatchQueues() {
    return new BatchQueueList(
        batches.list().stream()
            .map(batchQueue ->
                new BatchQueue(
                    batchQueue.queue(),
                    batchQueue.collected(),
                    batchQueue.since(),
                    batchQueue.releaseAt()))
            .toList());
  }
}
