package io.waybill;

import java.io.Serializable;
import java.time.Instant;

/**
 * The failures on one queue that share an exception type and a call site.
 *
 * @param id a value for {@link JobQuery.Field#CAUSE}
 */
public record Cause(
    String id,
    String queue,
    String type,
    String site,
    String latestMessage,
    long jobs,
    Instant firstSeen,
    Instant lastSeen)
    implements Serializable {}
