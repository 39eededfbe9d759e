/** Bulk operations on a fixed set of jobs. */
@NullMarked
package io.waybill.server.job.bulk;

import org.jspecify.annotations.NullMarked;
