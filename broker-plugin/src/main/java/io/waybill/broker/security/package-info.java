/** Authenticates and authorizes broker clients. */
@NullMarked
package io.waybill.broker.security;

import org.jspecify.annotations.NullMarked;
