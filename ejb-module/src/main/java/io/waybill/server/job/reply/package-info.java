/** Delivers job outcomes to waiting callers. */
@NullMarked
package io.waybill.server.job.reply;

import org.jspecify.annotations.NullMarked;
