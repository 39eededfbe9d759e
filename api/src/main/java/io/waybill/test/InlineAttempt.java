package io.waybill.test;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobRecord.Progress;
import io.waybill.WaybillException;
import io.waybill.internal.binding.ActionMethod;
import io.waybill.internal.binding.BatchItemSource;
import io.waybill.internal.step.AbstractAttempt;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt of a job, executed on the test's thread. */
final class InlineAttempt extends AbstractAttempt implements ActionMethod.Input {
  private final SentJob sentJob;
  private final @Nullable BatchItemSource batch;

  InlineAttempt(SentJob sentJob, @Nullable BatchItemSource batch, InstantSource clock) {
    super(sentJob.stepStore, 0, clock);
    this.sentJob = sentJob;
    this.batch = batch;
  }

  @Override
  public Body body() {
    return sentJob.job().body();
  }

  @Override
  public Object toMessage(Class<?> type) {
    throw WaybillException.invalid(
        "The test kit cannot make a %s; test this on a server", type.getName());
  }

  @Override
  public @Nullable BatchItemSource openBatch() {
    return batch;
  }

  @Override
  public JobId jobId() {
    return sentJob.id();
  }

  @Override
  public int number() {
    return sentJob.attempts;
  }

  @Override
  public String queue() {
    return sentJob.job().queue();
  }

  @Override
  public String action() {
    return sentJob.job().action();
  }

  @Override
  public String submitter() {
    return "test";
  }

  @Override
  public @Nullable String correlationId() {
    return sentJob.job().correlationId();
  }

  @Override
  public Map<String, Object> properties() {
    return sentJob.job().properties();
  }

  @Override
  public void progress(int percent, String status) {
    sentJob.progress = Progress.of(percent, status);
  }

  @Override
  public void log(String line) {
    sentJob.log.add(line);
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  protected boolean isBatch() {
    return batch != null;
  }
}
