/** The broker addresses of queues, topics and internal queues. */
@NullMarked
package io.waybill.wire.address;

import org.jspecify.annotations.NullMarked;
