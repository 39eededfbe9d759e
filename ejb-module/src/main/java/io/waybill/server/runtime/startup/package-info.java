/** Starts and stops Waybill's components in order. */
@NullMarked
package io.waybill.server.runtime.startup;

import org.jspecify.annotations.NullMarked;
