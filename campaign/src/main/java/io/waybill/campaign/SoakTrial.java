package io.waybill.campaign;

import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.load.LoadGenerator;
import io.waybill.campaign.load.PullConsumers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A steady mixed load with no fault, under which memory and threads must not grow. */
final class SoakTrial extends Trial {
  private static final int SAMPLE_COUNT = 20;
  private static final int JOBS_PER_SECOND = 500;

  private final Duration duration;
  private final List<ResourceUsage> samples = new ArrayList<>();

  SoakTrial(TestEnvironment environment, Duration duration) {
    super(environment);
    this.duration = duration;
  }

  @Override
  void applyLoad() throws Exception {
    environment.deployOptionalWorker();
    try (var consumers = new PullConsumers(environment);
        LoadGenerator load = LoadGenerator.startMixed(environment, JOBS_PER_SECOND)) {
      load.awaitEverySender();
      while (samples.size() < SAMPLE_COUNT) {
        Thread.sleep(duration.toMillis() / SAMPLE_COUNT);
        ResourceUsage usage = ResourceUsage.fetch(environment.createHttpClient());
        samples.add(usage);
        logProgress("%,d jobs: %s".formatted(load.getAcceptedCount(), usage));
      }
      load.awaitEverySender();
      consumers.awaitEveryConsumer();
      load.stop();
      awaitQuiescence();
    }
    logProgress(wasStable() ? "resource usage is stable" : "resource usage has INCREASED");
  }

  boolean wasStable() {
    return ResourceUsage.isStable(samples);
  }
}
