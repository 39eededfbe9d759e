package io.waybill.web.send;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Property;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.policy.StartPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * Builds the record of a job as the broker accepted it, so that responding to a send needs no
 * database call.
 */
final class AcceptedJobMapper {
  private AcceptedJobMapper() {}

  static JobRecord toJobRecord(JobId id, Job job, String submitter, Instant sentAt) {
    Instant dueAt = job.dueAt(sentAt).plus(KeyRules.parseDebounce(job.properties()));
    Duration timeToLive = job.timeToLive();
    boolean isDelayed = dueAt.isAfter(sentAt);
    return new JobRecord(
        id,
        job.queue(),
        job.action(),
        StartPolicy.getInitialState(dueAt, sentAt),
        submitter,
        job.correlationId(),
        Objects.toString(job.properties().get(Property.LABEL), null),
        job.orderKey(),
        null,
        job.priority(),
        job.properties(),
        new JobRecord.Content(job.body().kind(), job.body().contentType(), job.body().size()),
        new JobRecord.Content(Body.Kind.NONE, null, 0),
        sentAt,
        isDelayed ? dueAt : null,
        timeToLive == null ? null : sentAt.plus(timeToLive),
        null,
        null,
        null,
        0,
        List.of(),
        null,
        null,
        List.of(),
        null,
        null,
        false,
        false);
  }
}
