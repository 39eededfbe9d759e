/** Access to the broker's sessions, internal queues and hooks. */
@NullMarked
package io.waybill.broker.artemis;

import org.jspecify.annotations.NullMarked;
