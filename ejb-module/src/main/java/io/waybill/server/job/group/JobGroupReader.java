package io.waybill.server.job.group;

import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.WaybillException;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobGroupRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.job.reply.OutcomeAwaiter;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads job groups. One that the caller may not see is reported as not found. */
@ApplicationScoped
public class JobGroupReader {
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(30);
  private static final long MAX_PAGE_RESULT_BYTES = 16 << 20;

  @Inject JobGroupRepository jobGroupRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobSearcher jobSearcher;
  @Inject OutcomeAwaiter outcomeAwaiter;

  public JobGroup getGroup(JobId id, Caller caller) {
    StoredJobGroup previous = jobGroupRepository.findGroup(id).orElse(null);
    StoredJobGroup group = getStoredGroup(id, caller);
    if (group.appearsFinished() && !group.isFinishedSince(previous)) {
      previous = group;
      group = getStoredGroup(id, caller);
    }
    return group.toJobGroup(group.isFinishedSince(previous));
  }

  /** Reads the group after a ledger flush. */
  StoredJobGroup getStoredGroup(JobId id, Caller caller) {
    if (!ledgerBarrier.tryFlush(FLUSH_TIMEOUT)) {
      throw WaybillException.unavailable(
          "Job group %s is unavailable: ledger flush timed out after %d ms; retry the request"
              .formatted(id, FLUSH_TIMEOUT.toMillis()),
          null);
    }
    return jobGroupRepository
        .findGroup(id)
        .filter(group -> group.isVisibleTo(caller))
        .orElseThrow(() -> WaybillException.notFound("There is no job group %s", id));
  }

  public Page<Outcome> readOutcomes(JobId id, @Nullable String cursor, int limit, Caller caller) {
    JobQuery query = createMemberQuery(id).page(cursor, limit);
    if (cursor == null) {
      getStoredGroup(id, caller);
    }
    Page<JobRow> page = jobSearcher.findPage(query, caller);
    List<Outcome> outcomes = new ArrayList<>();
    long resultBytes = 0;
    for (JobRow row : page.items()) {
      Outcome outcome = outcomeAwaiter.readOutcome(row, caller);
      outcomes.add(outcome);
      resultBytes += outcome instanceof Outcome.Succeeded success ? success.result().size() : 0;
      if (resultBytes > MAX_PAGE_RESULT_BYTES) {
        return new Page<>(outcomes, JobSearcher.getCursorAfter(row));
      }
    }
    return new Page<>(outcomes, page.next());
  }

  static JobQuery createMemberQuery(JobId groupId) {
    return JobQuery.ALL.where(JobQuery.Field.GROUP, groupId.toString()).fromOldest();
  }
}
