package io.waybill.server.monitoring.health;

import io.waybill.Right;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.SendDiagnostics;
import io.waybill.wire.command.SendDiagnostics.RejectedSends;
import io.waybill.wire.command.SendDiagnostics.StrayQueue;
import java.util.stream.Stream;

/** The health warnings for sends that did not become jobs although their client got no error. */
final class SendWarnings {
  private SendWarnings() {}

  static Stream<String> createWarnings(SendDiagnostics diagnostics, Caller caller) {
    return Stream.concat(
        diagnostics.recentRejections().stream()
            .filter(sends -> mayView(caller, sends.address()))
            .map(SendWarnings::describeRejections),
        diagnostics.strayQueues().stream()
            .filter(queue -> mayView(caller, queue.name()))
            .map(SendWarnings::describeStrayQueue));
  }

  private static boolean mayView(Caller caller, String address) {
    return Addresses.isJobAddress(address)
        ? caller.hasRight(Right.VIEW, Addresses.getJobDestinationName(address))
        : caller.hasRightOnAll(Right.VIEW);
  }

  private static String describeRejections(RejectedSends sends) {
    return "Rejected sends: %d from %s to %s. The client did not wait for a response, and got no error. %s"
        .formatted(sends.count(), sends.login(), sends.address(), sends.reason());
  }

  private static String describeStrayQueue(StrayQueue queue) {
    return "Stray messages: %d in the broker queue %s are not jobs. Consume them over JMS at %s::%s, and send them again."
        .formatted(queue.messageCount(), queue.name(), queue.name(), queue.name());
  }
}
