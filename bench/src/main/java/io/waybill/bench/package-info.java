/** The benchmark's command line. */
@NullMarked
package io.waybill.bench;

import org.jspecify.annotations.NullMarked;
