/** Runs a scheduler in place of the delivery loop of an Artemis queue. */
@NullMarked
package io.waybill.broker.queue;

import org.jspecify.annotations.NullMarked;
