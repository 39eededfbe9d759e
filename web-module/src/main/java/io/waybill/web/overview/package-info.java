/** The overview page, activity statistics and health warnings. */
@NullMarked
package io.waybill.web.overview;

import org.jspecify.annotations.NullMarked;
