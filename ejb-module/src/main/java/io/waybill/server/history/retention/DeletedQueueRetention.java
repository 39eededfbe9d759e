package io.waybill.server.history.retention;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.server.persistence.Database;
import io.waybill.server.queue.DeletedQueueRow;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the retention settings for the history of queues that no longer exist. */
@ApplicationScoped
public class DeletedQueueRetention {
  /** How long a history with unknown settings is retained, so that an operator can react. */
  private static final Duration GRACE_PERIOD = Duration.ofDays(30);

  @Inject Database database;

  /** Returns the settings by queue name. Retention skips a queue that is not in the result. */
  Map<String, QueueSettings> loadSettings(Set<String> names, Instant now) {
    if (names.isEmpty()) {
      return Map.of();
    }
    List<DeletedQueueRow> rows =
        database.read(session ->
            session
                .createSelectionQuery("select r from DeletedQueueRow r", DeletedQueueRow.class)
                .list());
    Map<String, QueueSettings> settings = new HashMap<>();
    Set<String> unrecorded = new HashSet<>(names);
    for (DeletedQueueRow row : rows) {
      if (unrecorded.remove(row.getName())) {
        deriveSettings(row.parseSettings(), Duration.between(row.getDeletedAt(), now))
            .ifPresent(derived -> settings.put(row.getName(), derived));
      }
    }
    if (!unrecorded.isEmpty()) {
      database.runInTransaction(session ->
          unrecorded.forEach(name -> session.upsert(DeletedQueueRow.createWithoutSettings(name))));
    }
    return Map.copyOf(settings);
  }

  /** Nobody can retry a deleted queue's failures, so the deletion counts as their dismissal. */
  static Optional<QueueSettings> deriveSettings(
      @Nullable QueueSettings lastSettings, Duration sinceDeletion) {
    if (lastSettings == null && sinceDeletion.compareTo(GRACE_PERIOD) < 0) {
      return Optional.empty();
    }
    QueueSettings settings = lastSettings == null ? QueueSettings.DEFAULTS : lastSettings;
    boolean failuresAreDue =
        settings.duration(Setting.KEEP_FAILED).equals(Setting.FOREVER)
            && sinceDeletion.compareTo(settings.duration(Setting.KEEP_DISMISSED)) >= 0;
    return Optional.of(
        failuresAreDue
            ? settings.with(
                Map.of(Setting.KEEP_FAILED.key(), settings.text(Setting.KEEP_DISMISSED)))
            : settings);
  }
}
