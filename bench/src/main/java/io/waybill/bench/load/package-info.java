/** Generates load and waits for its completion, in the same way for every system. */
@NullMarked
package io.waybill.bench.load;

import org.jspecify.annotations.NullMarked;
