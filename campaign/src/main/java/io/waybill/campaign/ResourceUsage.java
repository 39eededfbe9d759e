package io.waybill.campaign;

import io.waybill.campaign.environment.NodeHttpClient;
import java.io.IOException;
import java.util.List;
import java.util.function.ToIntFunction;

/** A server's memory use after a full collection, and its thread count. */
public record ResourceUsage(int heapMegabytes, int otherMegabytes, int threadCount) {
  private static final double MAX_GROWTH_FACTOR = 1.1;

  public static ResourceUsage fetch(NodeHttpClient client)
      throws IOException, InterruptedException {
    String[] fields = client.callApplication("/resource-usage").split(" ", -1);
    return new ResourceUsage(
        Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Integer.parseInt(fields[2]));
  }

  /**
   * Whether no median of the last quarter exceeds that of the second quarter by more than 10%. The
   * first quarter is warm-up.
   */
  static boolean isStable(List<ResourceUsage> samples) {
    int quarter = samples.size() / 4;
    ResourceUsage early = computeMedian(samples.subList(quarter, 2 * quarter));
    ResourceUsage late = computeMedian(samples.subList(samples.size() - quarter, samples.size()));
    return late.heapMegabytes <= early.heapMegabytes * MAX_GROWTH_FACTOR
        && late.otherMegabytes <= early.otherMegabytes * MAX_GROWTH_FACTOR
        && late.threadCount <= early.threadCount * MAX_GROWTH_FACTOR;
  }

  private static ResourceUsage computeMedian(List<ResourceUsage> samples) {
    return new ResourceUsage(
        computeMedian(samples, ResourceUsage::heapMegabytes),
        computeMedian(samples, ResourceUsage::otherMegabytes),
        computeMedian(samples, ResourceUsage::threadCount));
  }

  private static int computeMedian(
      List<ResourceUsage> samples, ToIntFunction<ResourceUsage> metric) {
    return samples.stream().mapToInt(metric).sorted().toArray()[samples.size() / 2];
  }

  @Override
  public String toString() {
    return "live heap %d MB, other memory %d MB, %d threads"
        .formatted(heapMegabytes, otherMegabytes, threadCount);
  }
}
