package io.waybill.server.job.batch;

import io.waybill.JobId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** A batch with unfinished items. Its members are the holds whose {@code waits_for} is its id. */
@Entity
@Table(name = "batch")
public class BatchRow {
  @Id UUID id = new UUID(0, 0);
  String queue = "";
  String action = "";
  String releasedBy = "";
  int items;
  long readUntil;

  JobId getJobId() {
    return new JobId(id);
  }
}
