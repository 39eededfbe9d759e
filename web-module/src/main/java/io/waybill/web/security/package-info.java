/** Authentication, and the security checks applied to every request. */
@NullMarked
package io.waybill.web.security;

import org.jspecify.annotations.NullMarked;
