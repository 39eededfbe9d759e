/** Creating, configuring and pausing queues and subscriptions. */
@NullMarked
package io.waybill.web.queue;

import org.jspecify.annotations.NullMarked;
