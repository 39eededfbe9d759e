/** The feature matrix: every feature through each interface, compared with plain Artemis. */
@NullMarked
package io.waybill.bench.matrix;

import org.jspecify.annotations.NullMarked;
