package io.waybill.web.bulk;

import io.waybill.BulkOperation;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A {@link BulkOperation} as the HTTP API shows it. */
public record BulkJson(
    UUID id,
    String kind,
    String state,
    String selection,
    @Nullable String to,
    String operator,
    Instant createdAt,
    int total,
    int done,
    int skipped,
    int remaining,
    int succeeded,
    int failedAgain,
    int tryFirst,
    int perSecond,
    @Nullable String note) {

  static BulkJson of(BulkOperation operation) {
    return new BulkJson(
        operation.id(),
        operation.kind().toString(),
        operation.state().toString(),
        operation.selection(),
        operation.moveTo(),
        operation.operator(),
        operation.createdAt(),
        operation.total(),
        operation.done(),
        operation.skipped(),
        operation.remaining(),
        operation.succeeded(),
        operation.failedAgain(),
        operation.tryFirst(),
        operation.perSecond(),
        operation.note());
  }
}
