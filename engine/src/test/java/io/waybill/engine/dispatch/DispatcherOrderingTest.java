package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobState;
import io.waybill.engine.client.Delivery;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.wire.message.Headers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DispatcherOrderingTest extends DispatcherFixture {
  @Test
  void jobsStartByPriorityAndThenByArrival() {
    configure(Map.of("concurrency", "1"));
    deliverWithPriority("low", 0);
    deliverWithPriority("first", 4);
    deliverWithPriority("high", 9);
    deliverWithPriority("second", 4);

    scheduler.runDueTasks();

    assertThat(started).containsExactly("high", "first", "second", "low");
  }

  @Test
  void parallelJobsNeverExceedTheConcurrency() {
    configure(Map.of("concurrency", "3"));
    List<Integer> runningCounts = new ArrayList<>();
    worker =
        _ -> {
          runningCounts.add(dispatcher.getRunningCount());
          scheduler.runDueTasks();
        };
    IntStream.range(0, 10).forEach(index -> deliver("job-" + index));

    scheduler.runDueTasks();

    assertThat(runningCounts).hasSize(10).contains(3).allMatch(count -> count <= 3);
  }

  @Test
  void jobWithAnOrderKeyIsCommittedWithoutTheGroupCommitDelay() {
    configure(Map.of());
    Delivery plain = deliver("plain");
    scheduler.runDueTasks();
    assertThat(getCommittedStates(plain)).isEmpty();
    Delivery keyed = deliverWithKey("keyed", "a");
    scheduler.runDueTasks();
    assertThat(getCommittedStates(keyed)).containsExactly(JobState.SUCCEEDED);
  }

  @Test
  void cancelledPrefetchedJobDoesNotStart() {
    configure(Map.of());
    Delivery job = deliver("job");
    controlRequests.add(new ControlRequest(job.job().id(), QUEUE, 0, null, "admin"));
    dispatcher.removeUnstartableJobs();
    assertThat(getCommittedStates(job)).containsExactly(JobState.CANCELLED);
    scheduler.runDueTasks();
    assertThat(started).isEmpty();
  }

  @Test
  void idleTimeGrowsOnlyWhileASlotIsFreeAndNoJobStarts() {
    configure(Map.of("concurrency", "1"));
    scheduler.advance(Duration.ofSeconds(20));
    assertThat(dispatcher.getIdleTime("job")).isGreaterThan(Duration.ofSeconds(19));
    List<Duration> idleTimes = new ArrayList<>();
    worker =
        _ -> {
          scheduler.advance(Duration.ofSeconds(20));
          idleTimes.add(dispatcher.getIdleTime("job"));
        };
    deliver("job");
    scheduler.runDueTasks();
    assertThat(idleTimes).singleElement().matches(time -> time.toMillis() <= 50);
  }

  private void deliverWithPriority(String name, int priority) {
    broker.deliver(name, new Headers(priority, 0, null, Map.of()));
  }
}
