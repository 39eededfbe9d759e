/** Decides which of a queue's jobs starts next. */
@NullMarked
package io.waybill.broker.scheduler;

import org.jspecify.annotations.NullMarked;
