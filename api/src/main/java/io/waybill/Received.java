package io.waybill;

import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job that a client has received under a lease.
 *
 * @param leaseTime the time without a heartbeat after which the lease expires and the job is
 *     redelivered
 */
public record Received(
    JobId id,
    Lease lease,
    Duration leaseTime,
    String queue,
    String action,
    int attempt,
    String submitter,
    @Nullable String correlationId,
    int priority,
    Map<String, Object> properties,
    Body body)
    implements Serializable {}
