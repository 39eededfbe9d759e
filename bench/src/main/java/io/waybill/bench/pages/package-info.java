/**
 * Times the pages on a large history under load, and measures the cost of the indexes for ledger
 * writes.
 */
@NullMarked
package io.waybill.bench.pages;

import org.jspecify.annotations.NullMarked;
