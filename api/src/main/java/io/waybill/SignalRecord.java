package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A signal that a job has received.
 *
 * @param sender the sender's user name or application name
 * @param body null if the caller may not read it, or it was removed after the queue's {@code
 *     keepBodies}
 */
public record SignalRecord(String name, String sender, Instant sentAt, @Nullable Body body)
    implements Serializable {}
