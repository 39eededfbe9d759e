package io.waybill.engine.step;

import io.waybill.engine.client.BrokerClient;

/** The components that the steps of all jobs share. */
public record StepContext(BrokerClient broker, StepHistory history) {}
