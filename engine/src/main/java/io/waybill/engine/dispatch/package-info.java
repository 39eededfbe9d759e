/** Runs each queue's jobs: fetch, start, and commit. */
@NullMarked
package io.waybill.engine.dispatch;

import org.jspecify.annotations.NullMarked;
