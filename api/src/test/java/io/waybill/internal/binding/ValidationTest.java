package io.waybill.internal.binding;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Worker;
import io.waybill.test.TestWaybill;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class ValidationTest {
  public record Line(
      @NotBlank(message = "is blank") String item,
      @Positive(message = "must be positive") int quantity) {}

  public static class Orders implements Worker {
    final List<Line> received = new ArrayList<>();

    @Action(queue = "single")
    public void takeLine(Attempt attempt, @Valid Line line) {
      received.add(line);
    }

    @Action(queue = "list")
    public void takeList(List<@Valid Line> lines) {
      received.addAll(lines);
    }

    @Action(queue = "number")
    public void takeNumber(@Positive(message = "must be positive") int count) {}

    @Action(queue = "batch-parameter")
    public void takeValidBatch(@Valid Batch<Line> batch) {
      batch.forEach(item -> received.add(item.body()));
    }

    @Action(queue = "batch-argument")
    public void takeBatchOfValid(Batch<@Valid Line> batch, Attempt attempt) {
      batch.forEach(item -> received.add(item.body()));
    }

    @Action(queue = "result")
    public BitSet returnUnreadable() {
      return new BitSet();
    }
  }

  private static final Line VALID = new Line("Faust", 1);
  private static final Line INVALID = new Line(" ", -1);
  private static final String VIOLATIONS =
      "Unreadable body: The body is not valid: field item: is blank (got \" \");"
          + " field quantity: must be positive (got -1)";

  private final Orders worker = new Orders();
  private final TestWaybill waybill = new TestWaybill().withWorker(worker);

  @Test
  void violationFailsTheJobAtOnceWithEachField() {
    assertThat(runAndGetError("single", INVALID)).isEqualTo(VIOLATIONS);
    waybill.send(Job.of("single", "", VALID));
    waybill.drain();
    assertThat(worker.received).containsExactly(VALID);
  }

  @Test
  void constraintsApplyToElementsAndToTheParameterItself() {
    assertThat(runAndGetError("list", List.of(VALID, INVALID))).contains("field [1].quantity");
    assertThat(runAndGetError("number", 0)).endsWith("must be positive (got 0)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"batch-parameter", "batch-argument"})
  void invalidItemFailsAndTheRestOfItsBatchRuns(String queue) {
    waybill.withQueue(queue, Map.of("batchOnRequest", "true"));
    JobId invalid = waybill.send(Job.of(queue, "", INVALID));
    waybill.send(Job.of(queue, "", VALID));
    waybill.release(queue);
    waybill.drain();
    assertThat(waybill.job(invalid).outcome()).isEqualTo(new Outcome.Failed(invalid, VIOLATIONS));
    assertThat(worker.received).containsExactly(VALID);
  }

  @Test
  void unreadableResultFailsTheJobWithNoRetry() {
    assertThat(runAndGetError("result", null)).contains("The result cannot be stored", "BitSet");
  }

  private String runAndGetError(String queue, Object body) {
    JobId id = waybill.send(Job.of(queue, "", body));
    waybill.drain();
    return ((Outcome.Failed) waybill.job(id).outcome()).error();
  }
}
