/** The commands that nodes send to the broker plugin, and its responses. */
@NullMarked
package io.waybill.wire.command;

import org.jspecify.annotations.NullMarked;
