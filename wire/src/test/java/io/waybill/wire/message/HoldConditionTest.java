package io.waybill.wire.message;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Property;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HoldConditionTest {
  private final JobId dependency = JobIdGenerator.nextId();
  private final Headers headers = Headers.NONE.withValue(Property.AFTER, dependency.toString());
  private final JobMetadata job =
      new JobMetadata(JobIdGenerator.nextId(), "work", "admin", 0, 1, 0, headers);

  @Test
  void storedJobWithItsOwnPropertyNamedWhenWaitsForSuccess() {
    assertThat(HoldCondition.find(job.withHeaders(headers.withValue("when", "tomorrow"))))
        .isEqualTo(new HoldCondition.Dependencies(List.of(dependency), Job.When.SUCCEEDED));
  }

  @Test
  void releasedJobIsHeldAgainOnlyForANewCondition() {
    JobMetadata released = HoldCondition.markMet(job);
    var signal = new HoldCondition.Signal(UUID.randomUUID(), 5);
    JobMetadata suspended =
        released.withAttempt(3, 0).withHeaders(signal.addTo(released.headers()));

    assertThat(HoldCondition.find(released)).isNull();
    assertThat(HoldCondition.find(suspended)).isEqualTo(signal);
    assertThat(HoldCondition.find(HoldCondition.markMet(suspended))).isNull();
  }
}
