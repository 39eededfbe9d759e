/** Slows the senders of the queues whose history lags, on the nodes and in the broker. */
@NullMarked
package io.waybill.wire.throttle;

import org.jspecify.annotations.NullMarked;
