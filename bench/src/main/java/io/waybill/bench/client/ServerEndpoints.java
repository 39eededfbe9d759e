package io.waybill.bench.client;

import java.net.URI;

/**
 * A server's addresses, and credentials for it.
 *
 * @param web the HTTP server's root
 * @param broker the address for JMS and STOMP
 */
public record ServerEndpoints(URI web, URI broker, String user, String password) {}
