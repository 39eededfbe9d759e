/** The string settings of a schedule or a target. */
@NullMarked
package io.waybill.server.settings;

import org.jspecify.annotations.NullMarked;
