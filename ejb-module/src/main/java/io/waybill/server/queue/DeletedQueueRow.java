package io.waybill.server.queue;

import io.waybill.QueueSettings;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.wire.message.HybridClock;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The last settings of a deleted queue, kept for as long as it has a history. */
@Entity
@Table(name = "deleted_queue")
public class DeletedQueueRow {
  @Id String name = "";
  @Nullable String settings;
  long deletedAt;

  static DeletedQueueRow createFrom(QueueDefinition definition) {
    DeletedQueueRow row = createWithoutSettings(definition.name());
    row.settings = QueueRow.of(definition).settings;
    return row;
  }

  /** For a queue that has a history, but whose deletion left no row. */
  public static DeletedQueueRow createWithoutSettings(String name) {
    var row = new DeletedQueueRow();
    row.name = name;
    row.deletedAt = HybridClock.nextTimestamp();
    return row;
  }

  public String getName() {
    return name;
  }

  public Instant getDeletedAt() {
    return HybridClock.toInstant(deletedAt);
  }

  /** Null if the settings are unknown. */
  public @Nullable QueueSettings parseSettings() {
    if (settings == null) {
      return null;
    }
    var queue = new QueueRow();
    queue.settings = settings;
    return queue.toDefinition().settings();
  }
}
