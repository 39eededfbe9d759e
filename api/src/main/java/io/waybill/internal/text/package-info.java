/** Parsing and formatting of names, durations and other text. Not public API. */
@NullMarked
package io.waybill.internal.text;

import org.jspecify.annotations.NullMarked;
