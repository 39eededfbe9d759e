package io.waybill.broker.send;

import io.waybill.Job;
import io.waybill.Property;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.broker.address.AddressIndex;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.security.account.PermissionChecks;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.InternalProperties;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;

/** Replaces a client's {@link Property#ON_FAILURE} with the handlers that it names. */
record FailureHandlerProperty(AddressIndex index) {
  /** {@code isInternal} is whether the sender is an application, which has every right. */
  void encodeHandlers(Message message, String submitter, boolean isInternal) {
    if (!message.containsProperty(Property.ON_FAILURE)) {
      return;
    }
    List<Job> handlers =
        WorkflowProperties.parseHandlers(
            String.valueOf(message.removeProperty(Property.ON_FAILURE)));
    if (!isInternal) {
      // Before the lookup, whose error would reveal which queues exist.
      handlers.forEach(handler ->
          PermissionChecks.requireRight(
              SubmitterIds.getName(submitter), Right.SEND, handler.queue()));
    }
    if (!handlers.isEmpty()) {
      message.putBytesProperty(
          InternalProperties.FAILURE_HANDLERS,
          FailureHandlers.encodeSent(handlers, submitter, this::resolveQueue));
    }
  }

  private String resolveQueue(String name) {
    return index
        .findAddress(Addresses.ofQueue(name))
        .map(Addresses::getJobDestinationName)
        .orElseThrow(() ->
            WaybillException.notFound("There is no queue %s", name).inField(Property.ON_FAILURE));
  }
}
