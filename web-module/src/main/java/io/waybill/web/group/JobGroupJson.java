package io.waybill.web.group;

import io.waybill.JobGroup;
import io.waybill.web.job.JobJson;
import java.time.Instant;
import java.util.Map;

/** A job group as JSON. */
public record JobGroupJson(
    String id,
    String submitter,
    Instant createdAt,
    boolean sealed,
    boolean finished,
    long total,
    Map<String, Long> counts,
    long dismissed) {

  static JobGroupJson of(JobGroup group) {
    return new JobGroupJson(
        group.id().toString(),
        group.submitter(),
        group.createdAt(),
        group.sealed(),
        group.finished(),
        group.total(),
        JobJson.toJsonCounts(group.counts()),
        group.dismissed());
  }
}
