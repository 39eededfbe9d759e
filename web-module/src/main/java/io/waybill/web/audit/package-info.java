/** The audit trail. */
@NullMarked
package io.waybill.web.audit;

import org.jspecify.annotations.NullMarked;
