package io.waybill.server.history.search;

import java.util.UUID;

/** An index entry: a job's submission time and id. */
record IndexEntry(long submittedAt, UUID id) {}
