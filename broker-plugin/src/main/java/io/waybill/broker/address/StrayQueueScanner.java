package io.waybill.broker.address;

import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.SendDiagnostics.StrayQueue;
import java.util.List;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;

/** Finds the auto-created queues whose messages were meant to be jobs. Nothing deletes those. */
public record StrayQueueScanner(
    ActiveMQServer server,
    AddressIndex index,
    AddressValidator validator,
    ReplyAddressRegistry replyAddresses) {

  public List<StrayQueue> findStrayQueues() {
    return server
        .getPostOffice()
        .getAllBindings()
        .flatMap(binding ->
            binding instanceof QueueBinding local ? Stream.of(local.getQueue()) : Stream.empty())
        .filter(queue -> queue.isAutoCreated() && queue.getMessageCount() > 0 && isStray(queue))
        .map(queue -> new StrayQueue(queue.getName().toString(), queue.getMessageCount()))
        .toList();
  }

  private boolean isStray(Queue queue) {
    String address = queue.getAddress().toString();
    if (Addresses.isJobAddress(address)
        || Addresses.isInternal(address)
        || validator.isDeclared(address)) {
      return false;
    }
    ParsedAddress parsedAddress = ParsedAddress.parse(address);
    return parsedAddress.hasWaybillPrefix()
        || (validator.isOpenToWaybillUsers(address)
            && (index.findCandidates(parsedAddress).findAny().isPresent() || holdsNoReply(queue)));
  }

  /** Every reply has a correlation ID. */
  private boolean holdsNoReply(Queue queue) {
    if (!replyAddresses.predatesStartup(queue)
        || replyAddresses.isRegistered(queue.getAddress().toString())) {
      return false;
    }
    MessageReference first = queue.peekFirstMessage();
    return first != null && first.getMessage().getCorrelationID() == null;
  }
}
