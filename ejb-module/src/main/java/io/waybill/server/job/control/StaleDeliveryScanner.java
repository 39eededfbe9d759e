package io.waybill.server.job.control;

import io.waybill.JobQuery;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.Setting;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.regex.Pattern;

/** Corrects the history of jobs that clients held when the broker stopped, and that it requeued. */
@ApplicationScoped
public class StaleDeliveryScanner {
  // The broker plugin names a consumer "USER (PROTOCOL ADDRESS)".
  private static final Pattern EXTERNAL_CONSUMER = Pattern.compile(" \\((CORE|STOMP) ");

  @Inject JobSearcher jobSearcher;
  @Inject QueueRegistry queueRegistry;

  BrokerTransaction resetJobsRunningBefore(long brokerStartMicros) {
    var transaction = new BrokerTransaction();
    JobQuery running = JobQuery.ALL.in(Set.of(JobState.RUNNING));
    String cursor = null;
    do {
      Page<JobRow> page =
          jobSearcher.findPage(running.page(cursor, Limits.PAGE_SIZE), Caller.WAYBILL);
      for (JobRow row : page.items()) {
        if (row.getChangedAt() < brokerStartMicros && isHeldByClient(row)) {
          transaction.addEvent(DeadlineScanner.createWaitingEvent(row));
        }
      }
      cursor = page.next();
    } while (cursor != null);
    return transaction;
  }

  private boolean isHeldByClient(JobRow row) {
    AttemptRecord attempt = row.getAttemptLog().findLatestAttempt(row.getRun());
    return queueRegistry.getSettings(row.getQueue()).flag(Setting.PULL)
        || (attempt != null && EXTERNAL_CONSUMER.matcher(attempt.node()).find());
  }
}
