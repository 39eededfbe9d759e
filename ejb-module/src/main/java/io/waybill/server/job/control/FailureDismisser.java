package io.waybill.server.job.control;

import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Marks failed jobs as dismissed. */
@ApplicationScoped
public class FailureDismisser {
  @Inject BrokerClient brokerClient;

  public void dismissJobs(List<JobRow> rows, String operator) {
    Details details = Details.NONE.asDismissed().withLogLine("Dismissed by " + operator);
    var transaction = new BrokerTransaction();
    for (JobRow row : rows) {
      transaction.addEvent(
          Changed.to(row.getJobState(), row.getQueue(), row.toMetadata(row.getRun()), null)
              .withDetails(details));
    }
    brokerClient.commit(transaction);
  }
}
