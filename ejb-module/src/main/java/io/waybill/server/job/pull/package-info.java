/** Delivers jobs to pull clients under leases. */
@NullMarked
package io.waybill.server.job.pull;

import org.jspecify.annotations.NullMarked;
