/** Deletes finished jobs, their bodies and internal records after their retention period. */
@NullMarked
package io.waybill.server.history.retention;

import org.jspecify.annotations.NullMarked;
