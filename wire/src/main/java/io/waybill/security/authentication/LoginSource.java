package io.waybill.security.authentication;

/**
 * The source of a login attempt.
 *
 * @param mayBlock whether the rate limiter may block the thread; false for an I/O thread that
 *     serves many sockets
 */
public record LoginSource(String address, boolean mayBlock) {}
