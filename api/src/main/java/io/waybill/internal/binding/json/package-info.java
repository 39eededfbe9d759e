/** Strict JSON binding on Jackson, configured by JSON-B's annotations. Not for applications. */
@NullMarked
package io.waybill.internal.binding.json;

import org.jspecify.annotations.NullMarked;
