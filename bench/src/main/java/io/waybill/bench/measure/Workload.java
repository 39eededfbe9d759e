package io.waybill.bench.measure;

/** A workload that can be measured repeatedly. */
@FunctionalInterface
public interface Workload {
  /** Runs {@code jobCount} jobs. */
  Round runRound(int jobCount) throws Exception;
}
