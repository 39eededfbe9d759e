/**
 * The in-memory model of users, groups, tokens and grants, shared by all components of a server.
 */
@NullMarked
package io.waybill.security.account;

import org.jspecify.annotations.NullMarked;
