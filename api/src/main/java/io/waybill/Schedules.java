package io.waybill;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Manages the recurring jobs. Injectable and remote, like {@link Waybill}. The methods that change
 * something are refused inside a transaction.
 */
public interface Schedules {
  /**
   * Creates the schedule, or changes the named settings and keeps the others. They are {@code cron}
   * and {@code queue}, and optionally {@code zone}, {@code action}, {@code body}, {@code
   * contentType}, {@code property.NAME}, {@code missed}, {@code grace} and {@code overlap}.
   */
  ScheduleRecord put(String name, Map<String, String> settings);

  /** The schedule with its next runs. */
  ScheduleRecord get(String name);

  /** All schedules, sorted by name. */
  List<ScheduleRecord> list();

  /** The first runs after the given time, up to 100, of an expression in a zone. */
  List<Instant> preview(String cron, String zone, Instant after, int count);

  /** Sends the schedule's job, even if it is paused or its last job is unfinished. */
  JobId runNow(String name);

  /** Pauses the schedule. Runs that are due during the pause are skipped permanently. */
  ScheduleRecord pause(String name);

  /** Resumes the schedule at its next run time after now. */
  ScheduleRecord resume(String name);

  /** Removes the schedule. The jobs that it has sent stay. */
  void delete(String name);
}
