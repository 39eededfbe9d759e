/** Recurring jobs, over HTTP and as pages. */
@NullMarked
package io.waybill.web.schedule;

import org.jspecify.annotations.NullMarked;
