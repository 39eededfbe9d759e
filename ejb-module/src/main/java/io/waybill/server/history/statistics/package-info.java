/** Throughput, duration and wait time statistics. */
@NullMarked
package io.waybill.server.history.statistics;

import org.jspecify.annotations.NullMarked;
