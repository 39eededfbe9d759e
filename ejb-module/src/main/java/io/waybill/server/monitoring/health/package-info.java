/** Health checks and their metrics. */
@NullMarked
package io.waybill.server.monitoring.health;

import org.jspecify.annotations.NullMarked;
