/** Health probes and Prometheus metrics. */
@NullMarked
package io.waybill.web.monitor;

import org.jspecify.annotations.NullMarked;
