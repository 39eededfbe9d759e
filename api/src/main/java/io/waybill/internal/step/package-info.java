/** The step logic that the server and the test kit share. Not public API. */
@NullMarked
package io.waybill.internal.step;

import org.jspecify.annotations.NullMarked;
