/** Receiving jobs under a lease, and browsing them without consuming them. */
@NullMarked
package io.waybill.web.pull;

import org.jspecify.annotations.NullMarked;
