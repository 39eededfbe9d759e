package io.waybill.broker.queue;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.wire.command.SchedulerStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports a scheduler's status without waiting for it, so that a blocked one is reported too. */
final class StatusSampler {
  private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(30);

  // The monitor keeps one request outstanding. It is a leaf lock.
  @GuardedBy("this")
  private Future<SchedulerStatus> request = CompletableFuture.completedFuture(SchedulerStatus.IDLE);

  @GuardedBy("this")
  private SchedulerStatus latest = SchedulerStatus.IDLE;

  @GuardedBy("this")
  private long requestedAt;

  synchronized SchedulerStatus sampleStatus(
      @Nullable String stopReason, Supplier<Future<SchedulerStatus>> requester) {
    if (stopReason != null) {
      return new SchedulerStatus(List.of(), 0, stopReason);
    } else if (request.state() == Future.State.SUCCESS) {
      latest = request.resultNow();
      requestedAt = System.nanoTime();
      request = requester.get();
    } else if (System.nanoTime() - requestedAt > RESPONSE_TIMEOUT.toNanos()) {
      return new SchedulerStatus(
          List.of(), 0, "It has not responded for %d s".formatted(RESPONSE_TIMEOUT.toSeconds()));
    }
    return latest;
  }
}
