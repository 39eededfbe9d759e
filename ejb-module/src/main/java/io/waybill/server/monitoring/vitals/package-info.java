/** The broker's metrics, and the lag and stall times derived from them. */
@NullMarked
package io.waybill.server.monitoring.vitals;

import org.jspecify.annotations.NullMarked;
