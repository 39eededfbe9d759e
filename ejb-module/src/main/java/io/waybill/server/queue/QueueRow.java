package io.waybill.server.queue;

import io.waybill.Body;
import io.waybill.QueueSettings;
import io.waybill.engine.transition.QueueDefinition;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stored queue. Its settings are a JSON object with string values. */
@Entity
@Table(name = "queue_plan")
public class QueueRow {
  @Id String name = "";
  String settings = "{}";
  @Nullable String pausedBecause;

  static QueueRow of(QueueDefinition definition) {
    var row = new QueueRow();
    row.name = definition.name();
    row.settings = Body.of(definition.settings().asText()).text();
    row.pausedBecause = definition.pauseReason();
    return row;
  }

  @SuppressWarnings("unchecked") // Written by of(), as a map of strings.
  QueueDefinition toDefinition() {
    return new QueueDefinition(
        name, QueueSettings.DEFAULTS.with(Body.of(settings).as(Map.class)), pausedBecause);
  }
}
