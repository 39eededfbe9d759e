/** Writes events from the broker's ledger queue to the history. */
@NullMarked
package io.waybill.server.history.ledger;

import org.jspecify.annotations.NullMarked;
