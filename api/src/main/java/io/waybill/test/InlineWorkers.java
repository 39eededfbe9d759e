package io.waybill.test;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.QueueSettings;
import io.waybill.Verdict;
import io.waybill.Worker;
import io.waybill.internal.binding.ActionMethod;
import io.waybill.internal.binding.BodyBindingException;
import io.waybill.internal.binding.QueuePatterns;
import io.waybill.internal.binding.ResultConversion;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.FailureDecision;
import io.waybill.internal.policy.FailurePolicy;
import io.waybill.internal.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Calls the test's workers, and applies the retry policy to their outcomes. */
final class InlineWorkers {
  private record Route(Worker worker, ActionMethod method, Pattern queuePattern) {}

  private final List<Route> routes = new ArrayList<>();

  void addWorker(Worker worker) {
    for (ActionMethod method : ActionMethod.findAll(worker.getClass())) {
      routes.add(new Route(worker, method, QueuePatterns.compile(method.getAction().queue())));
    }
  }

  boolean hasHandler(SentJob job) {
    return findRoute(job).isPresent();
  }

  private Optional<Route> findRoute(SentJob job) {
    return findRouteForAction(job, job.job().action()).or(() -> findRouteForAction(job, ""));
  }

  private Optional<Route> findRouteForAction(SentJob job, String action) {
    return routes.stream()
        .filter(route -> route.queuePattern.matcher(job.job().queue()).matches())
        .filter(route -> Names.toKey(route.method.getAction().name()).equals(Names.toKey(action)))
        .findFirst();
  }

  void runAttempt(SentJob job, QueueSettings settings, InstantSource clock) {
    Instant now = clock.instant();
    Route route = findRoute(job).orElseThrow();
    var itemSource = new InMemoryBatchItemSource(job.items);
    var attempt = new InlineAttempt(job, job.items.isEmpty() ? null : itemSource, clock);
    job.state = JobState.RUNNING;
    job.attempts++;
    job.thrown = null;
    try {
      Object returned = route.method.invoke(route.worker, attempt, attempt);
      Body result = ResultConversion.convertOrGiveUp(() -> Body.of(returned));
      Verdict unthrownVerdict = attempt.findVerdict(null);
      if (unthrownVerdict != null) {
        throw unthrownVerdict;
      }
      job.finishWith(new Outcome.Succeeded(job.id(), result, false));
      itemSource.finishItems();
    } catch (AssertionError failedTest) {
      throw failedTest;
    } catch (Throwable thrown) {
      job.thrown = thrown;
      Verdict verdict = attempt.findVerdict(thrown);
      AttemptError error = AttemptError.of(thrown, verdict);
      switch (FailurePolicy.decide(error, settings, job.attempts, null, FailurePolicy.NO_JITTER)) {
        case FailureDecision.Stop(_, String reason) -> cancelWithItems(job, reason);
        case FailureDecision.Snooze(Duration delay) -> {
          job.attempts--;
          job.state = JobState.SCHEDULED;
          job.stepStore.awaitedStep = attempt.getAwaitedStep();
          // A worker that waits for another job advances the clock.
          job.dueAt = clock.instant().plus(delay);
        }
        case FailureDecision.Retry(Duration delay) -> {
          job.state = JobState.RETRYING;
          job.dueAt = now.plus(delay);
        }
        case FailureDecision.Fail _ -> markFailed(job, Objects.requireNonNullElse(verdict, thrown));
      }
    }
  }

  private static void cancelWithItems(SentJob job, String reason) {
    job.finishWith(new Outcome.Cancelled(job.id(), reason));
    job.items.stream()
        .filter(SentJob::isPending)
        .forEach(
            item -> item.finishWith(new Outcome.Cancelled(item.id(), "Its batch was cancelled")));
  }

  private static void markFailed(SentJob job, Throwable cause) {
    String type =
        cause instanceof BodyBindingException
            ? BodyBindingException.TYPE
            : cause.getClass().getName();
    String message = Objects.requireNonNullElse(cause.getMessage(), "");
    job.finishWith(new Outcome.Failed(job.id(), Failure.of(type, message).summary()));
  }
}
