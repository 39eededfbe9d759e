/** Tells the holds of changes in the history that may end them. */
@NullMarked
package io.waybill.server.history.wakeup;

import org.jspecify.annotations.NullMarked;
