/** Queries over the job history. */
@NullMarked
package io.waybill.server.history.search;

import org.jspecify.annotations.NullMarked;
