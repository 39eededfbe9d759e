/** Rejects sends while the disk is nearly full. */
@NullMarked
package io.waybill.broker.disk;

import org.jspecify.annotations.NullMarked;
