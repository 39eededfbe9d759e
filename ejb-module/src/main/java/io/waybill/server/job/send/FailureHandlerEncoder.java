package io.waybill.server.job.send;

import io.waybill.Job;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.InternalProperties;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Authorizes the failure handlers of a send, and encodes them into its headers. */
@ApplicationScoped
public class FailureHandlerEncoder {
  @Inject QueueRegistry queueRegistry;

  /** Modifies and returns {@code headerValues}. */
  public Map<String, Object> addHandlers(Map<String, Object> headerValues, Job job, Caller caller) {
    headerValues.remove(Property.ON_FAILURE);
    List<Job> handlers = WorkflowProperties.listHandlers(job);
    if (!handlers.isEmpty()) {
      handlers.forEach(
          handler -> caller.requireSend(handler.queue(), handler.action(), handler.properties()));
      headerValues.put(
          InternalProperties.FAILURE_HANDLERS,
          FailureHandlers.encodeSent(handlers, caller.getSubmitterId(), this::resolveQueue));
    }
    return headerValues;
  }

  /** Returns the canonical name of a handler's queue. */
  public String resolveQueue(String name) {
    try {
      String queue = queueRegistry.getQueue(name).name();
      if (Addresses.findTopic(queue) != null) {
        throw WaybillException.invalid("%s is a subscription, not a queue", queue);
      }
      return queue;
    } catch (WaybillException e) {
      throw e.inField(Property.ON_FAILURE);
    }
  }
}
