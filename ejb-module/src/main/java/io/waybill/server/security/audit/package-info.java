/** The audit trail: who changed what, and who viewed a body. */
@NullMarked
package io.waybill.server.security.audit;

import org.jspecify.annotations.NullMarked;
