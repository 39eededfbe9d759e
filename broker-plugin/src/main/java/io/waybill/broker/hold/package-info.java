/** Stores a queue's waiting jobs, in memory under a budget and on disk beyond it. */
@NullMarked
package io.waybill.broker.hold;

import org.jspecify.annotations.NullMarked;
