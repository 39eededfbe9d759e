package io.waybill.server.job.control;

import io.waybill.JobId;
import io.waybill.internal.policy.ControlRequest;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored {@link ControlRequest}. */
@Entity
@Table(name = "job_order")
public class ControlRequestRow {
  @Id UUID jobId = new UUID(0, 0);
  String queue = "";
  int run;
  @Nullable String moveTo;
  String operator = "";

  ControlRequest toControlRequest() {
    return new ControlRequest(new JobId(jobId), queue, run, moveTo, operator);
  }
}
