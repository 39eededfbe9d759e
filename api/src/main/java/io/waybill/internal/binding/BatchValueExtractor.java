package io.waybill.internal.binding;

import io.waybill.Batch;
import jakarta.validation.valueextraction.ExtractedValue;
import jakarta.validation.valueextraction.ValueExtractor;

/** Makes Bean Validation accept annotations on the type argument of a {@link Batch}. */
public final class BatchValueExtractor implements ValueExtractor<Batch<@ExtractedValue ?>> {
  /** Called by the service loader. */
  public BatchValueExtractor() {}

  @Override
  public void extractValues(Batch<?> batch, ValueReceiver receiver) {
    // A real batch can be iterated only once, and its items are validated one by one.
    if (batch instanceof SingleItemBatch single) {
      receiver.value(null, single.batchItemBody);
    }
  }
}
