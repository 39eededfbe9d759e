package io.waybill;

/** The listener interface of a message-driven bean whose {@link Action} methods execute jobs. */
public interface Worker {}
