/** Tracks deliveries to dispatchers and to external consumers. */
@NullMarked
package io.waybill.broker.delivery;

import org.jspecify.annotations.NullMarked;
