/** Binary encodings of values, bodies and errors. */
@NullMarked
package io.waybill.wire.codec;

import org.jspecify.annotations.NullMarked;
