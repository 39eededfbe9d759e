/** Buffers for bodies that may not fit in memory. Not public API. */
@NullMarked
package io.waybill.internal.buffer;

import org.jspecify.annotations.NullMarked;
