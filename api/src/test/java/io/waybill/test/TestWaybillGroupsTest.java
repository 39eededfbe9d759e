package io.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestWaybillGroupsTest {
  private final TestWaybill waybill = new TestWaybill(Instant.EPOCH);
  private final List<String> calls = new ArrayList<>();

  TestWaybillGroupsTest() {
    waybill.withWorker(new TreeWorker());
  }

  public class TreeWorker implements Worker {
    @Action(name = "split", queue = "work")
    public int splitNode(int depth, Attempt attempt) {
      if (depth > 0) {
        Job child = Job.of("work", "split", depth - 1).withGroup(attempt.group().orElseThrow());
        waybill.sendAll(List.of(child, child.withDelay(Duration.ofHours(1))));
      }
      return depth == 0 ? 1 : 0;
    }

    @Action(name = "sum", queue = "work")
    public int sumResults(Attempt attempt) {
      return waybill.outcomes(attempt.dependencies().getFirst(), null, 100).items().stream()
          .mapToInt(outcome -> outcome.as(Integer.class))
          .sum();
    }

    @Action(name = "fail", queue = "work")
    public void giveUp(Attempt attempt) {
      throw attempt.giveUp("out of stock");
    }

    @Action(name = "undo", queue = "work")
    public void recordCause(String label, Attempt attempt) {
      String cause = attempt.failureCause().orElseThrow().getClass().getSimpleName();
      calls.add("%s %s %s".formatted(label, cause, waybill.clock().instant()));
    }
  }

  @Test
  void joinWaitsForDelayedMembersThatMembersAdded() {
    JobId group = waybill.sendGroup(List.of(Job.of("work", "split", 3)));
    JobId join = waybill.send(Job.of("work", "sum", null).after(group));

    waybill.advance(Duration.ofHours(2));
    assertThat(waybill.group(group).finished()).isFalse();

    assertThat(waybill.await(join, Duration.ofHours(1)).as(Integer.class)).isEqualTo(8);
    assertThat(waybill.group(group).total()).isEqualTo(15);
  }

  @Test
  void openGroupFinishesOnlyWhenSealed() {
    JobId group = waybill.openGroup();
    JobId join = waybill.send(Job.of("work", "sum", null).after(group));
    assertThat(waybill.await(join, Duration.ofDays(1))).isInstanceOf(Outcome.TimedOut.class);

    waybill.sealGroup(group);

    assertThat(waybill.await(join, Duration.ZERO).as(Integer.class)).isZero();
  }

  @Test
  void eachConditionSettlesItsDependent() {
    JobId failed = waybill.send(Job.of("work", "fail", null));
    Job dependent = Job.of("work", "split", 0);
    JobId onFailure = waybill.send(dependent.after(failed).when(Job.When.FAILED));
    JobId onFinish = waybill.send(dependent.after(failed).when(Job.When.FINISHED));
    JobId onSuccess = waybill.send(dependent.after(failed));
    JobId neverMet = waybill.send(dependent.after(onFinish).when(Job.When.FAILED));

    waybill.drain();

    assertThat(List.of(onFailure, onFinish, onSuccess, neverMet))
        .map(id -> waybill.job(id).state())
        .containsExactly(
            JobState.SUCCEEDED, JobState.SUCCEEDED, JobState.WAITING, JobState.CANCELLED);
  }

  @Test
  void expirySendsTheHandlersInReverseOrderAtItsTime() {
    waybill.send(
        Job.of("unserved", "any", null)
            .withTimeToLive(Duration.ofHours(1))
            .onFailure(Job.of("work", "undo", "first"))
            .onFailure(Job.of("work", "undo", "second").withDelay(Duration.ofMinutes(5))));

    waybill.advance(Duration.ofDays(1));

    assertThat(calls)
        .containsExactly(
            "second Expired 1970-01-01T01:05:00Z", "first Expired 1970-01-01T01:05:00Z");
  }
}
