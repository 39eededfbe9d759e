package io.waybill.server.job.bulk;

import io.waybill.JobId;

/**
 * A job selected for a bulk operation, with its run number at selection, so that later runs are not
 * affected.
 */
record BulkItem(int index, JobId jobId, int run) {
  enum Stage {
    PENDING,
    TAKEN
  }
}
