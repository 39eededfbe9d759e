/** Injectable time sources. Not public API. */
@NullMarked
package io.waybill.internal.time;

import org.jspecify.annotations.NullMarked;
