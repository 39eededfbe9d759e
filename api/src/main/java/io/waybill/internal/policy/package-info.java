/** The job rules that every delivery path and the test kit share. Not public API. */
@NullMarked
package io.waybill.internal.policy;

import org.jspecify.annotations.NullMarked;
