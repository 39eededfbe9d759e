/**
 * The application that the benchmark deploys beside Waybill: its workers and in-process clients.
 */
@NullMarked
package io.waybill.bench.app;

import org.jspecify.annotations.NullMarked;
