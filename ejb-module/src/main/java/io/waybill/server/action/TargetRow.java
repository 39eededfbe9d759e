package io.waybill.server.action;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A stored target. */
@Entity
@Table(name = "target")
public class TargetRow {
  @Id String name = "";
  String settings = "{}";
  int formatVersion = TargetMigration.CURRENT_VERSION;
}
