/** Turns a send into a recorded job, or rejects it. */
@NullMarked
package io.waybill.broker.send;

import org.jspecify.annotations.NullMarked;
