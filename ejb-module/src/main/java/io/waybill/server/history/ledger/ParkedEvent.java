package io.waybill.server.history.ledger;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A ledger event that could not be written to the history.
 *
 * @param jobId null, like {@code queue} and {@code type}, if the event cannot be decoded
 * @param type {@code submitted}, {@code workflow}, or the state that the job changed to
 */
public record ParkedEvent(
    UUID id,
    Instant parkedAt,
    String error,
    @Nullable String jobId,
    @Nullable String queue,
    @Nullable String type) {}
