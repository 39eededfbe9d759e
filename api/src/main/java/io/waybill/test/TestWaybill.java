package io.waybill.test;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.Property;
import io.waybill.Worker;
import io.waybill.internal.JobErrors;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.policy.KeyRules.Conflict;
import io.waybill.internal.policy.RunNowRule;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import io.waybill.internal.time.ManualTimeSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link io.waybill.Waybill} in memory, for one thread. Sends are only recorded; workers run when
 * the test calls {@link #drain} or {@link #advance}, or when something waits for an outcome.
 */
public final class TestWaybill extends AbstractTestWaybill {
  private static final int MAX_ATTEMPTS = 10_000;

  private final InlineQueues queues = new InlineQueues();
  private final List<SentJob> published = new ArrayList<>();
  private final ManualTimeSource clock;
  private Map<String, Object> runningJobProperties = Map.of();

  /** Creates an instance whose clock is fixed at the current time. */
  public TestWaybill() {
    this(Instant.now());
  }

  /** Creates an instance whose clock is fixed at {@code start}. */
  public TestWaybill(Instant start) {
    clock = new ManualTimeSource(start);
  }

  /** Registers the {@link io.waybill.Action} methods of {@code worker}. */
  public TestWaybill withWorker(Worker worker) {
    queues.workers.addWorker(worker);
    return this;
  }

  /** Changes a queue's settings, like {@link io.waybill.Queues#put}. */
  public TestWaybill withQueue(String queue, Map<String, String> settings) {
    queues.configureQueue(queue, settings);
    return this;
  }

  /** The test kit's clock, for the code under test. */
  public Clock clock() {
    return clock.withZone(ZoneOffset.UTC);
  }

  /** The jobs that were sent to the queue, or published to the topic, in order. */
  public List<SentJob> sent(String queue) {
    return getAllJobs().stream().filter(job -> job.isInQueue(queue)).toList();
  }

  /** The one job of this action on the queue or topic; fails the test unless there is one. */
  public SentJob assertSent(String queue, String action) {
    List<SentJob> found =
        sent(queue).stream()
            .filter(job -> Names.toKey(job.job().action()).equals(Names.toKey(action)))
            .toList();
    if (found.size() != 1) {
      throw new AssertionError(
          "Expected one %s on %s, but found %d among %s"
              .formatted(action, queue, found.size(), getAllJobs()));
    }
    return found.getFirst();
  }

  /** Fails the test if anything was sent or published. */
  public void assertNothingSent() {
    if (!getAllJobs().isEmpty()) {
      throw new AssertionError("Expected no job, but found " + getAllJobs());
    }
  }

  /** A job by its id. */
  public SentJob job(JobId id) {
    return Optional.ofNullable(queues.jobs.get(id))
        .orElseThrow(() -> JobErrors.createNotFoundException(id));
  }

  /** Like {@link io.waybill.Jobs#group}. */
  public JobGroup group(JobId id) {
    return queues.dependencies.getGroup(id);
  }

  /** Runs every job that is due, and the jobs that those send. */
  public void drain() {
    advance(Duration.ZERO);
  }

  /** Moves the clock, and runs each job and retry at the time when it becomes due. */
  public void advance(Duration time) {
    runJobs(Durations.requireInRange(time), () -> false);
  }

  /** Like {@link io.waybill.Jobs#runNow}; the next {@link #drain} runs the job. */
  public SentJob runNow(JobId id) {
    SentJob job = job(id);
    RunNowRule.checkState(id, job.state);
    job.stepStore.endSleep(clock.instant());
    job.dueAt = clock.instant();
    job.state = JobState.WAITING;
    return job;
  }

  /** Makes batches of a batch queue's due jobs, which the next {@link #drain} runs. */
  public List<SentJob> release(String queue) {
    return queues.releaseBatches(queue, clock.instant());
  }

  @Override
  public JobId send(Job job) {
    return sendAll(List.of(job)).getFirst();
  }

  @Override
  public List<JobId> sendAll(List<Job> jobs) {
    List<SentJob> validatedJobs = jobs.stream().map(this::createSentJob).toList();
    return validatedJobs.stream().map(this::enqueueJob).toList();
  }

  @Override
  public JobId sendGroup(List<Job> jobs) {
    var newGroup = new JobId(UUID.randomUUID());
    // As on a server, a repeated send of jobs with idempotency keys returns the first one's group.
    List<JobId> groupIds =
        sendAll(jobs.stream().map(job -> job.withGroup(newGroup)).toList()).stream()
            .map(id -> Objects.requireNonNullElse(job(id).groupId, newGroup))
            .distinct()
            .toList();
    JobId group = groupIds.size() == 1 ? groupIds.getFirst() : newGroup;
    sealGroup(group);
    return group;
  }

  @Override
  public JobId openGroup() {
    var group = new JobId(UUID.randomUUID());
    queues.dependencies.recordGroup(group, false, clock.instant());
    return group;
  }

  @Override
  public void sealGroup(JobId group) {
    queues.dependencies.recordGroup(group, true, clock.instant());
  }

  @Override
  public Page<Outcome> outcomes(JobId group, @Nullable String cursor, int limit) {
    List<SentJob> members = queues.dependencies.getMembers(group);
    int start = cursor == null ? 0 : Integer.parseInt(cursor);
    int end = Math.min(members.size(), start + JobQuery.ALL.page(cursor, limit).limit());
    return new Page<>(
        members.subList(start, end).stream().map(SentJob::outcome).toList(),
        end == members.size() ? null : Integer.toString(end));
  }

  @Override
  public JobId publish(Job message) {
    var publication =
        new SentJob(message.withoutInheritedOptions(runningJobProperties), clock.instant());
    KeyRules.rejectUniqueKey(publication.job().properties(), Conflict.TOPIC);
    published.add(publication);
    return publication.id();
  }

  @Override
  public Outcome request(Job job, Duration timeout) {
    KeyRules.rejectUniqueKey(
        job.withoutInheritedOptions(runningJobProperties).properties(), Conflict.REPLY_ADDRESS);
    return await(send(job.withTimeToLive(timeout)), timeout);
  }

  @Override
  public Future<Outcome> requestAsync(Job job, Duration timeout) {
    return CompletableFuture.completedFuture(request(job, timeout));
  }

  /** Advances the clock until the job finishes, by at most {@code timeout}. */
  @Override
  public Outcome await(JobId id, Duration timeout) {
    SentJob job = job(id);
    runJobs(Durations.requireInRange(timeout), () -> job.state().isFinished());
    return job.outcome();
  }

  @Override
  public void signal(JobId id, String name, @Nullable Object body) {
    job(id).stepStore.addSignal(name, Body.of(body), clock.instant());
  }

  private SentJob createSentJob(Job job) {
    Job ownJob = clearInheritedKey(job).withoutInheritedOptions(runningJobProperties);
    if (queues.getSettings(job.queue()).collects()) {
      KeyRules.rejectUniqueKey(ownJob.properties(), Conflict.BATCH_QUEUE);
    }
    return new SentJob(ownJob, clock.instant());
  }

  private JobId enqueueJob(SentJob job) {
    SentJob uniqueJob = queues.findUniqueJob(job, clock.instant()).orElse(null);
    if (uniqueJob != null) {
      if (!job.getProperty(Property.DEBOUNCE).isEmpty()) {
        uniqueJob.replaceContent(job);
      }
      return uniqueJob.id();
    }
    String key = job.getProperty(Property.IDEMPOTENCY_KEY);
    if (!key.isEmpty()) {
      for (SentJob existing : queues.jobs.values()) {
        if (existing.isInQueue(job.job().queue())
            && existing.getProperty(Property.IDEMPOTENCY_KEY).equals(key)) {
          return existing.id();
        }
      }
    }
    queues.dependencies.addJob(job);
    return job.id();
  }

  private void runJobs(Duration time, BooleanSupplier done) {
    Instant end = clock.instant().plus(time);
    int attempts = 0;
    while (true) {
      Instant now = clock.instant();
      SentJob job = queues.findNextJob(now).orElse(null);
      if (done.getAsBoolean() || (job == null && !now.isBefore(end))) {
        return;
      } else if (job == null) {
        clock.advanceTo(queues.findNextDueTime(now).filter(end::isAfter).orElse(end));
      } else if (++attempts > MAX_ATTEMPTS) {
        throw new AssertionError("Still running %s after %d attempts".formatted(job, MAX_ATTEMPTS));
      } else {
        runAttempt(job, now);
      }
    }
  }

  private void runAttempt(SentJob job, Instant now) {
    Map<String, Object> outerProperties = runningJobProperties;
    runningJobProperties = job.job().properties();
    job.hasStarted = true;
    job.stepStore.beginAttempt(this);
    queues.fairness.recordStart(job, now);
    try {
      queues.workers.runAttempt(job, queues.getSettings(job.job().queue()), clock);
    } finally {
      runningJobProperties = outerProperties;
    }
  }

  /** As on a server, a job that a worker sends does not inherit the running job's key. */
  private Job clearInheritedKey(Job job) {
    String key = KeyRules.getValue(job.properties(), Property.IDEMPOTENCY_KEY);
    return key != null
            && key.equals(KeyRules.getValue(runningJobProperties, Property.IDEMPOTENCY_KEY))
        ? job.withIdempotencyKey("")
        : job;
  }

  private List<SentJob> getAllJobs() {
    List<SentJob> all = new ArrayList<>(queues.jobs.values());
    all.removeIf(job -> !job.items.isEmpty());
    all.addAll(published);
    return all;
  }
}
