package io.waybill.bench.load;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Limits;
import io.waybill.Page;

/** An operator's program on the facade, injected or remote. */
public record FacadeAdminClient(Jobs history, BulkOperations bulk) implements AdminClient {
  @Override
  public void searchJob(String order) {
    ProgressMonitor.assertCount(
        "matches",
        1,
        history.search(JobQuery.ALL.where(Field.PROPERTY, "order=" + order)).items().size());
  }

  @Override
  public void exportJobs(String queue, int jobCount) {
    int recordCount = 0;
    String cursor = null;
    do {
      Page<JobRecord> page =
          history.search(JobQuery.ALL.where(Field.QUEUE, queue).page(cursor, Limits.PAGE_SIZE));
      recordCount += page.items().size();
      cursor = page.next();
    } while (cursor != null);
    ProgressMonitor.assertCount("records", jobCount, recordCount);
  }

  @Override
  public void retryFailures(String queue) {
    bulk.confirm(
        bulk.preview(BulkRequest.of(Kind.RETRY, JobQuery.ALL.where(Field.QUEUE, queue))).id(),
        0,
        0);
  }
}
