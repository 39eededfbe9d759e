package io.waybill.server.job.batch;

import java.time.Instant;

/** The due jobs of one queue and action that are not yet in a batch. */
record PendingGroup(String queue, String action, long jobCount, Instant oldestReadyAt) {}
