package io.waybill.internal.binding;

import io.waybill.Batch;
import io.waybill.JobId;
import jakarta.validation.Valid;
import java.util.Collections;
import java.util.Iterator;

/**
 * Substitutes for a batch while one item is validated. {@code @Valid Batch<T>} reaches the body
 * through the field, and {@code Batch<@Valid T>} through {@link BatchValueExtractor}.
 */
final class SingleItemBatch implements Batch<Object> {
  static final String BODY_FIELD = "batchItemBody";

  @Valid final Object batchItemBody;
  private final JobId id;

  SingleItemBatch(JobId id, Object body) {
    this.id = id;
    this.batchItemBody = body;
  }

  @Override
  public JobId id() {
    return id;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public Iterator<Item<Object>> iterator() {
    return Collections.emptyIterator();
  }
}
