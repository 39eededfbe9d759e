/** Converts the facade's jobs to broker messages, and deduplicates them by idempotency key. */
@NullMarked
package io.waybill.server.job.send;

import org.jspecify.annotations.NullMarked;
