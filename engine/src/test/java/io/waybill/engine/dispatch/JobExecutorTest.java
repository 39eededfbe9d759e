package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobState;
import io.waybill.WaybillException;
import io.waybill.engine.client.Delivery;
import io.waybill.wire.message.Headers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobExecutorTest extends DispatcherFixture {
  @Test
  void expiredJobIsNotStarted() {
    configure(Map.of());
    Delivery job = broker.deliver("job", Headers.NONE.withExpiresAt(clock.millis()));

    scheduler.advance(Duration.ofMillis(10));

    assertThat(started).isEmpty();
    assertThat(getCommittedStates(job)).containsExactly(JobState.EXPIRED);
  }

  @Test
  void lastAttemptFailsTheJob() {
    configure(Map.of("maxAttempts", "3", "retryDelay", "1s"));
    worker =
        _ -> {
          throw new IOException("printer offline");
        };
    Delivery second = broker.deliverAttempt("job", 2);
    Delivery third = broker.deliverAttempt("job", 3);
    scheduler.advance(Duration.ofMinutes(1));
    assertThat(getCommittedStates(second)).containsExactly(JobState.RETRYING);
    assertThat(getCommittedStates(third)).containsExactly(JobState.FAILED);
  }

  @Test
  void neverRepeatJobThatHasStartedBeforeIsInterrupted() {
    configure(Map.of("neverRepeat", "true"));
    startClaims = (_, _) -> false;
    Delivery job = deliver("job");

    scheduler.runDueTasks();

    assertThat(started).isEmpty();
    assertThat(getCommittedStates(job)).containsExactly(JobState.INTERRUPTED);
  }

  @Test
  void neverRepeatJobWaitsForTheDatabase() {
    configure(Map.of("neverRepeat", "true"));
    startClaims =
        (_, _) -> {
          throw WaybillException.unavailable("connection refused", null);
        };
    Delivery job = deliver("job");
    scheduler.advance(Duration.ofSeconds(5));
    assertThat(started).isEmpty();

    assertThat(broker.released).containsExactly(job);
    assertThat(committedEvents).isEmpty();
  }

  @Test
  void timeLimitInterruptsTheWorker() {
    configure(Map.of("timeLimit", "10s", "maxAttempts", "1"));
    List<Boolean> interrupted = new ArrayList<>();
    worker =
        _ -> {
          for (int i = 0; i < 2; i++) {
            scheduler.advance(Duration.ofSeconds(6));
            interrupted.add(Thread.interrupted());
          }
          throw new InterruptedException();
        };
    Delivery job = deliver("job");

    scheduler.runDueTasks();

    assertThat(interrupted).containsExactly(false, true);
    assertThat(getCommittedStates(job)).containsExactly(JobState.RUNNING, JobState.FAILED);
    assertThat(committedEvents.getLast().attempt().error().type()).isEqualTo("Time limit");
  }

  @Test
  void deliveryOfAClosedConsumerIsDropped() {
    configure(Map.of());
    Delivery job = deliver("job");
    broker.close();

    scheduler.advance(Duration.ofMillis(10));

    assertThat(started).isEmpty();
    assertThat(committedEvents).isEmpty();
    assertThat(broker.completed).containsExactly(job);
  }
}
