/** A job's metadata and its form as a broker message. */
@NullMarked
package io.waybill.wire.message;

import org.jspecify.annotations.NullMarked;
