/** Operator actions on jobs, and deadline handling. */
@NullMarked
package io.waybill.server.job.control;

import org.jspecify.annotations.NullMarked;
