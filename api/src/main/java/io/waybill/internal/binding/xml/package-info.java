/** The checks that make Jakarta XML Binding strict. Not for applications. */
@NullMarked
package io.waybill.internal.binding.xml;

import org.jspecify.annotations.NullMarked;
