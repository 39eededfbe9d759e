package io.waybill.server.queue;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A stored topic. */
@Entity
@Table(name = "topic")
public class TopicRow {
  @Id String name = "";

  static TopicRow of(String name) {
    var row = new TopicRow();
    row.name = name;
    return row;
  }
}
