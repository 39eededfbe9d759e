/** Limits the size and the total memory of incoming frames. */
@NullMarked
package io.waybill.broker.transport;

import org.jspecify.annotations.NullMarked;
