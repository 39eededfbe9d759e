package io.waybill.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResourceUsageTest {
  @Test
  void warmUpAndOneSpikeAreStable() {
    assertThat(
            isStable(minute ->
                new ResourceUsage(minute < 5 ? 20 * minute : minute == 18 ? 300 : 100, 200, 90)))
        .isTrue();
  }

  @Test
  void steadyGrowthOfAnyMetricIsNotStable() {
    assertThat(isStable(minute -> new ResourceUsage(100 + 2 * minute, 200, 90))).isFalse();
    assertThat(isStable(minute -> new ResourceUsage(100, 200 + 3 * minute, 90))).isFalse();
    assertThat(isStable(minute -> new ResourceUsage(100, 200, 90 + minute))).isFalse();
  }

  private static boolean isStable(IntFunction<ResourceUsage> atMinute) {
    return ResourceUsage.isStable(IntStream.range(0, 20).mapToObj(atMinute).toList());
  }
}
