/** The job transitions that follow an attempt: a reply, a retry, or a final state. */
@NullMarked
package io.waybill.engine.transition;

import org.jspecify.annotations.NullMarked;
