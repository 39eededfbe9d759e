/** The clients that run in the benchmark's own process. */
@NullMarked
package io.waybill.bench.client;

import org.jspecify.annotations.NullMarked;
