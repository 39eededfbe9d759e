/** Binds jobs to worker methods, for the engine and the test kit. Not public API. */
@NullMarked
package io.waybill.internal.binding;

import org.jspecify.annotations.NullMarked;
