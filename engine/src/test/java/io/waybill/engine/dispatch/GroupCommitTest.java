package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.wire.message.Headers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
  private final ManualTaskScheduler scheduler = new ManualTaskScheduler();
  private final FakeBrokerQueue consumer = new FakeBrokerQueue();
  private int commitCount;
  private int failingCommitCount;
  private final GroupCommit groupCommit =
      new GroupCommit(
          "orders",
          scheduler,
          _ -> {
            if (failingCommitCount-- > 0) {
              throw WaybillException.unavailable("connection lost", null);
            }
            commitCount++;
          });

  @Test
  void asynchronousJobsShareOneCommitAfterTheLingerTime() {
    addJobs(consumer, 10, false);

    scheduler.advance(Duration.ofNanos(GroupCommit.LINGER_NANOS - 1));
    assertThat(consumer.completed).isEmpty();

    scheduler.advance(Duration.ofNanos(1));
    assertThat(consumer.completed).hasSize(10);
    assertThat(commitCount).isEqualTo(1);
  }

  @Test
  void synchronousJobCommitsThePendingOnesToo() {
    addJobs(consumer, 10, false);

    addJobs(consumer, 1, true);
    assertThat(consumer.completed).hasSize(11);

    scheduler.advance(Duration.ofSeconds(1));
    assertThat(commitCount).isEqualTo(1);
  }

  @Test
  void fullGroupIsCommittedAtOnce() {
    addJobs(consumer, GroupCommit.MAX_GROUP_SIZE + 1, false);

    assertThat(consumer.completed).hasSize(GroupCommit.MAX_GROUP_SIZE);
  }

  @Test
  void failedCommitReleasesOnlyItsOwnConsumersJobs() {
    var otherConsumer = new FakeBrokerQueue();
    addJobs(consumer, 3, false);
    addJobs(otherConsumer, 3, false);
    failingCommitCount = 1;

    groupCommit.flush();

    assertThat(
            Stream.of(consumer, otherConsumer)
                .map(each -> List.of(each.released.size(), each.completed.size())))
        .containsExactlyInAnyOrder(List.of(3, 0), List.of(0, 3));
  }

  private void addJobs(FakeBrokerQueue source, int jobCount, boolean synchronous) {
    for (int i = 0; i < jobCount; i++) {
      groupCommit.add(
          source.createDelivery("job", Headers.NONE), new BrokerTransaction(), synchronous);
    }
  }
}
