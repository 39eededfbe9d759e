package io.waybill;

import java.io.Serializable;

/** The token that shows that a client holds a job. */
public record Lease(String token) implements Serializable {}
