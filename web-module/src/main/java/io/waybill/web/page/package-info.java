/** Shared support for the admin pages: request context, forms, URLs and formatting. */
@NullMarked
package io.waybill.web.page;

import org.jspecify.annotations.NullMarked;
