/** Sends notifications to a target when a queue's alert condition starts and ends. */
@NullMarked
package io.waybill.server.monitoring.alert;

import org.jspecify.annotations.NullMarked;
