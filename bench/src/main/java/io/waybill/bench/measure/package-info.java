/** Converts rounds of load to measurements. */
@NullMarked
package io.waybill.bench.measure;

import org.jspecify.annotations.NullMarked;
