/** Batch queues over HTTP. */
@NullMarked
package io.waybill.web.batch;

import org.jspecify.annotations.NullMarked;
