package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobId;
import io.waybill.internal.time.ManualTimeSource;
import io.waybill.wire.message.JobIdGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A tracker that is not closed stands for a JVM that crashed. */
class CrashTrackerTest {
  private final ManualTimeSource clock =
      new ManualTimeSource(Instant.parse("2027-03-01T08:00:00Z"));
  private final JobId jobId = JobIdGenerator.nextId();
  @TempDir Path directory;

  @Test
  void thirdCrashReachesTheLimit() throws IOException {
    crashWhileRunning(2);
    assertThat(openTracker().hasReachedCrashLimit(jobId)).isFalse();

    crashWhileRunning(1);
    assertThat(openTracker().hasReachedCrashLimit(jobId)).isTrue();
  }

  @Test
  void cleanShutdownIsNoCrash() throws IOException {
    crashWhileRunning(2);
    CrashTracker tracker = openTracker();
    tracker.acquireSlot().recordStart(jobId);
    tracker.close();

    assertThat(openTracker().hasReachedCrashLimit(jobId)).isFalse();
  }

  @Test
  void crashesAreKeptForAWeek() throws IOException {
    crashWhileRunning(3);
    clock.advance(Duration.ofDays(8));

    assertThat(openTracker().hasReachedCrashLimit(jobId)).isFalse();
  }

  private void crashWhileRunning(int crashCount) throws IOException {
    for (int i = 0; i < crashCount; i++) {
      openTracker().acquireSlot().recordStart(jobId);
    }
  }

  private CrashTracker openTracker() throws IOException {
    return new CrashTracker(directory.resolve("running-jobs"), clock);
  }
}
