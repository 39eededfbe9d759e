/** Adapts STOMP frames to Waybill's headers and errors. */
@NullMarked
package io.waybill.broker.stomp;

import org.jspecify.annotations.NullMarked;
