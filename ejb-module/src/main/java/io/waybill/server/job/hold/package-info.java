/**
 * Jobs that are held in the history, outside the broker, until their dependencies are met, a signal
 * arrives or a batch is released.
 */
@NullMarked
package io.waybill.server.job.hold;

import org.jspecify.annotations.NullMarked;
