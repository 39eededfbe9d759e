package io.waybill.engine.adapter;

import io.waybill.Body;
import io.waybill.wire.message.JobValidator;
import org.jspecify.annotations.Nullable;

/**
 * Converts the value that a worker or a pull client returns to a result body, and checks its size.
 */
public final class ResultConverter {
  private ResultConverter() {}

  public static Body toResultBody(@Nullable Object value) {
    Body result = Body.of(value);
    JobValidator.checkSize(result);
    return result;
  }
}
