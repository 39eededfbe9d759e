package io.waybill.web.page;

import io.waybill.JobRecord;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats numbers, sizes and durations for display. */
public final class DisplayFormat {
  private DisplayFormat() {}

  /** Formats a number with thousands separators. */
  public static String formatNumber(long number) {
    return String.format(Locale.US, "%,d", number);
  }

  /** Like {@code 1 job} or {@code 1,200 jobs}. */
  public static String formatCount(long number, String noun) {
    return formatNumber(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A job's label, or else its action. */
  public static String formatJobTitle(JobRecord job) {
    return job.label() != null ? job.label() : job.action().isEmpty() ? "Job" : job.action();
  }

  /** A size in bytes, KiB or MiB. */
  public static String formatSize(long bytes) {
    if (bytes < 1 << 10) {
      return formatCount(bytes, "byte");
    }
    return bytes < 1 << 20
        ? formatRounded(bytes / 1024.0) + " KiB"
        : formatRounded(bytes / 1048576.0) + " MiB";
  }

  /** Formats a duration in its one or two largest units, or a dash if it is null or negative. */
  public static String formatDuration(@Nullable Duration duration) {
    if (duration == null || duration.isNegative()) {
      return "–";
    } else if (duration.toSeconds() < 1) {
      return formatRounded(duration.toNanos() / 1e6) + " ms";
    } else if (duration.toMinutes() < 1) {
      return formatRounded(duration.toMillis() / 1e3) + " s";
    } else if (duration.toHours() < 1) {
      return duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
    }
    return duration.toDays() < 1
        ? duration.toHours() + " h " + duration.toMinutesPart() + " min"
        : duration.toDays() + " d " + duration.toHoursPart() + " h";
  }

  /** A camel-case key as a heading: {@code maxAttempts} is "Max attempts". */
  public static String formatHeading(String key) {
    return key.substring(0, 1).toUpperCase(Locale.ROOT)
        + key.substring(1).replaceAll("([A-Z])", " $1").replace('-', ' ').toLowerCase(Locale.ROOT);
  }

  private static String formatRounded(double value) {
    return String.format(Locale.US, value < 10 ? "%.1f" : "%.0f", value).replaceFirst("\\.0$", "");
  }
}
