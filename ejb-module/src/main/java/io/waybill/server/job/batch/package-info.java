/** Batch queues: collects jobs, releases them as one job, and finishes each item individually. */
@NullMarked
package io.waybill.server.job.batch;

import org.jspecify.annotations.NullMarked;
