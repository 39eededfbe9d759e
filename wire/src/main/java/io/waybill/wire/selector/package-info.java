/** Validates message selectors, and translates them to the broker's filter language. */
@NullMarked
package io.waybill.wire.selector;

import org.jspecify.annotations.NullMarked;
