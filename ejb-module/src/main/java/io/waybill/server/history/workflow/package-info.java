/** The steps and signals of jobs in the history. */
@NullMarked
package io.waybill.server.history.workflow;

import org.jspecify.annotations.NullMarked;
