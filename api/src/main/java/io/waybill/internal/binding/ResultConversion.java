package io.waybill.internal.binding;

import io.waybill.Body;
import io.waybill.Verdict;
import io.waybill.WaybillException;
import java.time.Duration;
import java.util.function.Supplier;

/** Fails a job whose result cannot be stored. */
public final class ResultConversion {
  private ResultConversion() {}

  /** Runs the conversion. If it throws, the job fails with no retry. */
  public static Body convertOrGiveUp(Supplier<Body> conversion) {
    try {
      return conversion.get();
    } catch (WaybillException e) {
      // The work is done, and doing it again would give the same result.
      throw new Verdict(Verdict.Kind.GIVE_UP, describeError(e), Duration.ZERO);
    }
  }

  static String describeError(WaybillException error) {
    return "The result cannot be stored. " + error.getMessage();
  }
}
