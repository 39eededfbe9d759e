/** Stores the steps of running jobs, in broker transactions. */
@NullMarked
package io.waybill.engine.step;

import org.jspecify.annotations.NullMarked;
