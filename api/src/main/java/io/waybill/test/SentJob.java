package io.waybill.test;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord.Progress;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Property;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.text.JobDependencies;
import io.waybill.internal.text.Names;
import io.waybill.internal.text.WorkflowProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A job that was sent to a {@link TestWaybill}, and its current state. */
public final class SentJob {
  private final JobId id = new JobId(UUID.randomUUID());
  private Job job;
  private final Instant sentAt;
  Instant expiresAt;
  final List<JobId> dependencyIds;
  final @Nullable JobId groupId;

  /** The handlers that have not been sent, in order of registration. */
  final List<Job> failureHandlers;

  /** If the job is a failure handler: those that must finish before it starts. */
  List<SentJob> earlierHandlers = List.of();

  final InlineStepStore stepStore = new InlineStepStore(this);
  final List<String> log = new ArrayList<>();
  Instant dueAt;
  JobState state;
  int attempts;
  boolean hasStarted;
  @Nullable Outcome outcome;
  @Nullable Progress progress;
  @Nullable Throwable thrown;

  /** The items, if the job represents a batch. */
  List<SentJob> items = List.of();

  boolean inBatch;

  SentJob(Job job, Instant now) {
    this.job = job;
    sentAt = now;
    KeyRules.checkProperties(job.properties(), job.dueAt(now).isAfter(now));
    dueAt = job.dueAt(now).plus(KeyRules.parseDebounce(job.properties()));
    Duration timeToLive = job.timeToLive();
    expiresAt = timeToLive == null ? Instant.MAX : now.plus(timeToLive);
    state = StartPolicy.getInitialState(dueAt, now);
    dependencyIds = JobDependencies.parseIds(job.properties().get(Property.AFTER));
    WorkflowProperties.checkProperties(job.properties());
    groupId = WorkflowProperties.findGroupId(job.properties());
    failureHandlers = new ArrayList<>(WorkflowProperties.listHandlers(job));
    failureHandlers.forEach(WorkflowProperties::checkHandler);
  }

  /** The id that the send returned. */
  public JobId id() {
    return id;
  }

  /** The job as it was sent; with a debounce, as it was last sent. */
  public Job job() {
    return job;
  }

  /** Its body, converted by {@link io.waybill.Body#as}. */
  public <T> T body(Class<T> type) {
    return job.body().as(type);
  }

  /** When it was sent, by the kit's clock. */
  public Instant sentAt() {
    return sentAt;
  }

  /** Its current state. */
  public JobState state() {
    return state;
  }

  /** Its outcome; {@code TimedOut} while it is unfinished. */
  public Outcome outcome() {
    return outcome == null ? new Outcome.TimedOut(id) : outcome;
  }

  /** The number of attempts that it has used. */
  public int attempts() {
    return attempts;
  }

  /** What its worker threw in the latest attempt. */
  public @Nullable Throwable thrown() {
    return thrown;
  }

  /** Its worker's latest progress report. */
  public @Nullable Progress progress() {
    return progress;
  }

  /** Its worker's log lines. */
  public List<String> log() {
    return List.copyOf(log);
  }

  /** Its steps, in the order in which they started. */
  public List<StepRecord> steps() {
    return stepStore.loadSteps();
  }

  /** The signals that it has received, oldest first. */
  public List<SignalRecord> signals() {
    return stepStore.listSignals();
  }

  /** Applies a debounced send with this job's unique key. */
  void replaceContent(SentJob replacement) {
    job = replacement.job;
    dueAt = replacement.dueAt;
    expiresAt = replacement.expiresAt;
    state = replacement.state;
  }

  String getProperty(String name) {
    return Objects.toString(job.properties().get(name), "").strip();
  }

  boolean isInQueue(String queue) {
    return Names.toKey(job.queue()).equals(Names.toKey(queue));
  }

  boolean isPending() {
    return !state.isFinished() && state != JobState.RUNNING;
  }

  void finishWith(Outcome finalOutcome) {
    outcome = finalOutcome;
    state =
        switch (finalOutcome) {
          case Outcome.Succeeded _ -> JobState.SUCCEEDED;
          case Outcome.Failed _ -> JobState.FAILED;
          case Outcome.Expired _ -> JobState.EXPIRED;
          default -> JobState.CANCELLED;
        };
  }

  @Override
  public String toString() {
    return "%s on %s (%s)".formatted(job.action(), job.queue(), state);
  }
}
