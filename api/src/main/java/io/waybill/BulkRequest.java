package io.waybill;

import io.waybill.BulkOperation.Kind;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a bulk operation, and the jobs that it applies to.
 *
 * @param query null when the jobs are listed by id; its cursor and limit are ignored
 * @param moveTo the target queue of a move
 */
public record BulkRequest(
    Kind kind, @Nullable JobQuery query, List<JobId> ids, @Nullable String moveTo)
    implements Serializable {

  /**
   * Selects the matching jobs that the kind applies to. A retry without a state filter selects
   * failures.
   */
  public static BulkRequest of(Kind kind, JobQuery query) {
    return new BulkRequest(kind, query, List.of(), null);
  }

  /** Selects jobs by id. Those that the kind does not apply to are counted as skipped. */
  public static BulkRequest of(Kind kind, List<JobId> ids) {
    return new BulkRequest(kind, null, List.copyOf(ids), null);
  }

  /** Sets the target queue of a move. */
  public BulkRequest to(@Nullable String queue) {
    return new BulkRequest(kind, query, ids, queue);
  }
}
