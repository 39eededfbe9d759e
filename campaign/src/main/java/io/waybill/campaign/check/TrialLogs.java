package io.waybill.campaign.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * The log files of a trial. Each line has space-separated fields; jobs are identified by number.
 */
public enum TrialLogs {
  /**
   * A queue, its source destination, its guarantee, the maximum repeats per crash, and its {@link
   * QueueRules}.
   */
  QUEUES,
  /** A destination, the first job, the count, the {@link SendResult}, and the sender. */
  SENT,
  /**
   * In time order: {@code start} or {@code end}, a queue and a job; {@code crash} and the number of
   * engines that it interrupts; {@code back} once the crashed process runs again; {@code due}, a
   * queue, a job, and its due time and start time in epoch milliseconds; {@code join}, a queue and
   * a job, at the start of a join.
   */
  WORK,
  /**
   * A row of the application's database: the queue, {@code QUEUE:STEP} or {@code sender} that wrote
   * it, and a job.
   */
  EFFECTS,
  /** A queue, a job, its state, and its last error, for diagnosis. */
  HISTORY,
  /** A queue, a state, and the count that Waybill gives for them. */
  COUNTS,
  /** An in-doubt transaction that recovery has not resolved. */
  DOUBTS;

  public Path resolveIn(Path directory) {
    return directory.resolve(name().toLowerCase(Locale.ROOT) + ".txt");
  }

  void readLines(Path directory, Consumer<String[]> lineConsumer) throws IOException {
    try (var lines = Files.lines(resolveIn(directory))) {
      lines.map(text -> text.split(" ")).forEach(lineConsumer);
    }
  }
}
