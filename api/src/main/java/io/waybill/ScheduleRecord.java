package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recurring job.
 *
 * @param nextRuns the next five run times; empty while it is paused
 * @param skipped which run was skipped and why; cleared when the next job is sent
 */
public record ScheduleRecord(
    String name,
    Map<String, String> settings,
    boolean paused,
    List<Instant> nextRuns,
    @Nullable JobId lastJob,
    @Nullable String skipped)
    implements Serializable {}
