/** Accepts signals from the facade and from JMS and STOMP clients. */
@NullMarked
package io.waybill.server.job.signal;

import org.jspecify.annotations.NullMarked;
