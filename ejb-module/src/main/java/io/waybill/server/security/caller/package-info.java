/** The caller's identity and authorization checks. */
@NullMarked
package io.waybill.server.security.caller;

import org.jspecify.annotations.NullMarked;
