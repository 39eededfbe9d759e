/** Code samples that run against this server without modification. */
@NullMarked
package io.waybill.web.connect;

import org.jspecify.annotations.NullMarked;
