package io.waybill.server.facade;

import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.Page;
import io.waybill.Peeked;
import io.waybill.Right;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Browses jobs through the history, since the broker cannot browse paged messages. */
@ApplicationScoped
public class QueueBrowser {
  /** A page with bodies is cut short once they exceed this size. */
  private static final long MAX_PAGE_BYTES = 16 << 20;

  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobSearcher jobSearcher;
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject QueueRegistry queueRegistry;

  Optional<Peeked> peekJob(JobId id, boolean headersOnly, Caller caller) {
    return authorizedJobReader.findJob(id, caller).map(row -> toPeeked(row, headersOnly, caller));
  }

  Page<Peeked> peekQueue(
      String queue, @Nullable String cursor, int limit, boolean headersOnly, Caller caller) {
    caller.requireRight(headersOnly ? Right.VIEW : Right.VIEW_BODIES, queue);
    JobQuery query =
        JobQuery.ALL
            .where(JobQuery.Field.QUEUE, queueRegistry.getQueue(queue).name())
            .in(Set.of(JobState.WAITING))
            .fromOldest()
            .page(cursor, limit);
    ledgerBarrier.flushBestEffort(FlushScope.ofQuery(query));
    Page<JobRow> page = jobSearcher.findPage(query, caller);
    List<Peeked> items = new ArrayList<>();
    long byteCount = 0;
    for (JobRow row : page.items()) {
      if (byteCount > MAX_PAGE_BYTES) {
        return new Page<>(items, JobSearcher.getCursorAfter(page.items().get(items.size() - 1)));
      }
      Peeked peeked = toPeeked(row, headersOnly, caller);
      items.add(peeked);
      byteCount += headersOnly ? 0 : peeked.job().body().size();
    }
    return new Page<>(items, page.next());
  }

  private Peeked toPeeked(JobRow row, boolean headersOnly, Caller caller) {
    return new Peeked(
        JobRecordMapper.toJobRecord(row, caller),
        headersOnly ? null : authorizedJobReader.readBody(row, caller));
  }
}
