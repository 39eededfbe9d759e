/**
 * The Artemis plugin, which records every send and all external consumer activity in the ledger.
 */
@NullMarked
package io.waybill.broker;

import org.jspecify.annotations.NullMarked;
