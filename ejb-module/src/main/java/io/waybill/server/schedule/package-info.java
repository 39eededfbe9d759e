/** Recurring jobs. */
@NullMarked
package io.waybill.server.schedule;

import org.jspecify.annotations.NullMarked;
