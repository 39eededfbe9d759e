/** Queues, topics and subscriptions. */
@NullMarked
package io.waybill.server.queue;

import org.jspecify.annotations.NullMarked;
