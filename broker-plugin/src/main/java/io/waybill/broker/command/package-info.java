/** Executes the commands that nodes send to the broker. */
@NullMarked
package io.waybill.broker.command;

import org.jspecify.annotations.NullMarked;
