/** The job table, its bodies, and the indexes and counts that change with it. */
@NullMarked
package io.waybill.server.history.store;

import org.jspecify.annotations.NullMarked;
