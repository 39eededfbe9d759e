package io.waybill.engine.adapter;

/** The worker is being undeployed, and its method was not called. */
public final class WorkerUnavailableException extends Exception {
  private static final long serialVersionUID = 1L;
}
