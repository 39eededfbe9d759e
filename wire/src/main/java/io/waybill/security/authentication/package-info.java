/**
 * Verifies passwords, tokens and certificates against the account snapshot, in the same way for
 * every protocol.
 */
@NullMarked
package io.waybill.security.authentication;

import org.jspecify.annotations.NullMarked;
