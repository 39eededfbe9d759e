/** The command line, and the three trials: faults, a backlog and a soak. */
@NullMarked
package io.waybill.campaign;

import org.jspecify.annotations.NullMarked;
