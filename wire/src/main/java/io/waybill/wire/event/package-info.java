/** Ledger and audit events. */
@NullMarked
package io.waybill.wire.event;

import org.jspecify.annotations.NullMarked;
