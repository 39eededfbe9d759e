/** Failures, grouped by their cause. */
@NullMarked
package io.waybill.web.failure;

import org.jspecify.annotations.NullMarked;
