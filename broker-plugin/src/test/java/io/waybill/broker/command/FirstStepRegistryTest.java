package io.waybill.broker.command;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.JobId;
import io.waybill.wire.message.JobIdGenerator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FirstStepRegistryTest {
  private final FirstStepRegistry registry = new FirstStepRegistry(2);

  @BeforeEach
  void activateRegistry() {
    registry.activate(1000);
  }

  @Test
  void standbyBrokerKnowsNoJob() {
    assertThatThrownBy(() -> new FirstStepRegistry(2).claimFirstStep(JobIdGenerator.nextId(), 1001))
        .hasMessageContaining("may have steps");
  }

  @Test
  void jobIsClaimedOnce() {
    JobId id = JobIdGenerator.nextId();
    registry.claimFirstStep(id, 1001);
    assertClaimFails(id, 1001);
  }

  @Test
  void jobFromBeforeTheActivationCannotBeClaimed() {
    assertClaimFails(JobIdGenerator.nextId(), 1000);
  }

  @Test
  void evictedJobCannotBeClaimedAgain() {
    JobId evicted = JobIdGenerator.nextId();
    registry.claimFirstStep(evicted, 1005);
    registry.claimFirstStep(JobIdGenerator.nextId(), 1001);
    registry.claimFirstStep(JobIdGenerator.nextId(), 1002);
    registry.claimFirstStep(JobIdGenerator.nextId(), 1006);
    assertClaimFails(evicted, 1005);
  }

  private void assertClaimFails(JobId id, long sequence) {
    assertThatThrownBy(() -> registry.claimFirstStep(id, sequence))
        .hasMessageContaining("may have steps");
  }
}
