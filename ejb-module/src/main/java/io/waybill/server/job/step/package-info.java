/** Connects durable steps to the history, and explains and restarts them. */
@NullMarked
package io.waybill.server.job.step;

import org.jspecify.annotations.NullMarked;
