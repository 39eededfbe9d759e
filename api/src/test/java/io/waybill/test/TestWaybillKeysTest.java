package io.waybill.test;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Worker;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TestWaybillKeysTest {
  private final List<String> starts = new ArrayList<>();
  private final TestWaybill waybill =
      new TestWaybill(Instant.EPOCH).withWorker(new RecordingWorker());

  /** Records each start as BODY@SECOND. */
  public class RecordingWorker implements Worker {
    @Action(queue = "sync")
    public void recordStart(String body) {
      starts.add(body + "@" + waybill.clock().instant().getEpochSecond());
    }

    @Action(name = "fail", queue = "sync")
    public void failAttempt() throws IOException {
      throw new IOException("connection refused");
    }

    @Action(name = "split", queue = "sync")
    public void sendChildren(Attempt attempt) {
      for (int i = 0; i < 2; i++) {
        Job child = Job.of("copied", "", i);
        for (var property : attempt.properties().entrySet()) {
          child = child.withProperty(property.getKey(), property.getValue());
        }
        waybill.send(child);
        waybill.send(Job.of("explicit", "", i).withUniqueKey("k"));
      }
    }
  }

  @Test
  void fairnessKeysAlternateWithinAPriority() {
    List.of("a1", "a2", "a3", "b1", "b2").forEach(this::sendWithFairnessKey);
    waybill.send(createJob("none"));
    waybill.send(createJob("urgent").withFairnessKey("c").withPriority(9));
    waybill.drain();
    assertThat(starts)
        .containsExactly("urgent@0", "a1@0", "b1@0", "none@0", "a2@0", "b2@0", "a3@0");
  }

  @Test
  void rateLimitPerKeySpacesTheStartsOfEachKey() {
    waybill.withQueue("sync", Map.of("rateLimitPerKey", "2", "ratePeriod", "1m"));
    List.of("a1", "a2", "a3", "b1", "b2").forEach(this::sendWithFairnessKey);
    waybill.advance(ofHours(1));
    assertThat(starts).containsExactly("a1@0", "b1@0", "a2@30", "b2@30", "a3@60");
  }

  @Test
  void uniqueKeyIsFreeOnceItsJobStartsAndDuringItsRetries() {
    JobId first = waybill.send(Job.of("sync", "fail", null).withUniqueKey("k"));
    assertThat(waybill.send(createJob("duplicate").withUniqueKey(" k "))).isEqualTo(first);
    waybill.drain();
    assertThat(waybill.job(first).state()).isEqualTo(JobState.RETRYING);
    assertThat(waybill.send(createJob("next").withUniqueKey("k"))).isNotEqualTo(first);
    waybill.drain();
    assertThat(starts).containsExactly("next@0");
  }

  @Test
  void debounceReplacesTheBodyAndRestartsTheDelay() {
    JobId id = waybill.send(createJob("old").withUniqueKey("k").withDebounce(ofSeconds(5)));
    waybill.advance(ofSeconds(4));
    assertThat(waybill.send(createJob("new").withUniqueKey("k").withDebounce(ofSeconds(5))))
        .isEqualTo(id);
    waybill.advance(ofHours(1));
    assertThat(starts).containsExactly("new@9");
  }

  @Test
  void childInheritsNoCopiedUniqueKeyButKeepsAnExplicitOne() {
    waybill.send(Job.of("sync", "split", null).withUniqueKey("k").withDebounce(ofSeconds(1)));
    waybill.advance(ofSeconds(1));
    assertThat(waybill.sent("copied"))
        .extracting(SentJob::state)
        .containsExactly(JobState.WAITING, JobState.WAITING);
    assertThat(waybill.sent("explicit")).hasSize(1);
  }

  @Test
  void runNowMakesADelayedJobDue() {
    JobId id = waybill.send(createJob("delayed").withDelay(ofHours(1)));
    waybill.runNow(id);
    waybill.drain();
    assertThat(starts).containsExactly("delayed@0");
    assertThatThrownBy(() -> waybill.runNow(id)).hasMessageContaining("is succeeded");
  }

  @Test
  void invalidCombinationsAreRejectedAsOnAServer() {
    Job job = createJob("x").withUniqueKey("k");
    waybill.withQueue("sync", Map.of("batchSize", "2"));
    assertThatThrownBy(() -> waybill.send(job)).hasMessageContaining("batch queue");
    assertThatThrownBy(() -> waybill.publish(job)).hasMessageContaining("topic");
    assertThatThrownBy(() -> waybill.request(job, ofSeconds(1))).hasMessageContaining("request");
    assertThatThrownBy(() -> waybill.send(createJob("x").withDebounce(ofSeconds(1))))
        .hasMessageContaining("requires a uniqueKey");
    waybill.assertNothingSent();
  }

  private void sendWithFairnessKey(String body) {
    waybill.send(createJob(body).withFairnessKey(body.substring(0, 1)));
  }

  private static Job createJob(String body) {
    return Job.of("sync", "", body);
  }
}
