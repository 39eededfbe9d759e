package io.waybill.server.history.store;

import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.LogLine;
import io.waybill.Limits;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEventCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's attempts, progress and log lines, stored in one column so that a job needs only one row.
 */
public record AttemptLog(List<AttemptRecord> attempts, Details details) {
  static final AttemptLog EMPTY = new AttemptLog(List.of(), Details.NONE);

  private static final int FORMAT_VERSION = 1;
  private static final int MAX_STACK_TRACES = 10;
  private static final Comparator<AttemptRecord> ATTEMPT_ORDER =
      Comparator.comparingInt(AttemptRecord::run).thenComparing(AttemptRecord::startedAt);

  static AttemptLog decode(byte[] bytes) {
    var in = new Decoder(bytes);
    int formatVersion = in.readByte();
    if (formatVersion != FORMAT_VERSION) {
      throw new IllegalStateException(
          "Attempt log has format version %d, expected %d; it was written by a newer Waybill"
              .formatted(formatVersion, FORMAT_VERSION));
    }
    return new AttemptLog(
        in.readList(() -> LedgerEventCodec.readAttempt(in)), LedgerEventCodec.readDetails(in));
  }

  byte[] encode() {
    var out = new Encoder().writeByte(FORMAT_VERSION);
    out.writeList(attempts, attempt -> LedgerEventCodec.write(out, attempt));
    LedgerEventCodec.write(out, details);
    return out.toBytes();
  }

  /** Returns the latest attempt if it belongs to {@code run}, otherwise null. */
  public @Nullable AttemptRecord findLatestAttempt(int run) {
    AttemptRecord last = attempts.isEmpty() ? null : attempts.getLast();
    return last != null && last.run() == run ? last : null;
  }

  AttemptLog withAttempt(AttemptRecord incoming) {
    if (LedgerEvent.WITHDRAWN_ATTEMPT.equals(incoming.error())) {
      return new AttemptLog(
          attempts.stream().filter(existing -> !isSameAttempt(existing, incoming)).toList(),
          details);
    }
    if (attempts.isEmpty()) {
      return new AttemptLog(List.of(incoming), details);
    }
    List<AttemptRecord> merged = new ArrayList<>(attempts);
    AttemptRecord existing =
        merged.stream()
            .filter(attempt -> isSameAttempt(attempt, incoming))
            .reduce((_, second) -> second)
            .orElse(null);
    if (existing == null) {
      merged.add(incoming);
    } else if (existing.duration() == null && incoming.duration() != null) {
      Duration duration =
          Duration.between(existing.startedAt(), incoming.startedAt()).plus(incoming.duration());
      merged.set(
          merged.indexOf(existing),
          new AttemptRecord(
              incoming.run(),
              incoming.number(),
              incoming.node(),
              existing.startedAt(),
              duration,
              incoming.error()));
    }
    merged.sort(ATTEMPT_ORDER);
    for (int i = 0; i < merged.size() - MAX_STACK_TRACES; i++) {
      merged.set(i, withoutTrace(merged.get(i)));
    }
    return new AttemptLog(takeLast(merged, Limits.ATTEMPTS_KEPT), details);
  }

  // For a STOMP NACK only the end time is known, so it is reported as an attempt of zero duration.
  private static boolean isSameAttempt(AttemptRecord existing, AttemptRecord incoming) {
    return existing.run() == incoming.run()
        && existing.number() == incoming.number()
        && (existing.startedAt().equals(incoming.startedAt())
            || (Duration.ZERO.equals(incoming.duration())
                && existing.node().equals(incoming.node())));
  }

  private static AttemptRecord withoutTrace(AttemptRecord attempt) {
    Failure error = attempt.error();
    return error == null
        ? attempt
        : new AttemptRecord(
            attempt.run(),
            attempt.number(),
            attempt.node(),
            attempt.startedAt(),
            attempt.duration(),
            new Failure(error.type(), error.site(), error.message(), ""));
  }

  AttemptLog withDetails(Details newDetails, List<LogLine> newLines) {
    List<LogLine> log = details.log();
    if (!newLines.isEmpty()) {
      log =
          takeLast(
              Stream.concat(log.stream(), newLines.stream())
                  .distinct()
                  .sorted(Comparator.comparing(LogLine::at))
                  .toList(),
              Limits.LOG_LINES);
    }
    return new AttemptLog(attempts, newDetails.withProgressAndLog(newDetails.progress(), log));
  }

  private static <T> List<T> takeLast(List<T> items, int maxCount) {
    return List.copyOf(items.subList(Math.max(0, items.size() - maxCount), items.size()));
  }
}
