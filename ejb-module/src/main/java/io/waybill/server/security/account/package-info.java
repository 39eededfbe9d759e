/** Manages users, groups, tokens and grants. */
@NullMarked
package io.waybill.server.security.account;

import org.jspecify.annotations.NullMarked;
