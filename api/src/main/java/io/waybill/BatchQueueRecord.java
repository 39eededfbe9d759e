package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that a batch queue has collected.
 *
 * @param collected the number of jobs that are due and not yet in a batch
 * @param since when the first of them arrived; null if there is none
 * @param releaseAt when the batch age or schedule will release them; null if neither will
 */
public record BatchQueueRecord(
    String queue,
    QueueSettings settings,
    long collected,
    @Nullable Instant since,
    @Nullable Instant releaseAt)
    implements Serializable {}
