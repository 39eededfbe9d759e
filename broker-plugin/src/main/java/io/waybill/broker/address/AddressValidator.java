package io.waybill.broker.address;

import io.waybill.Limits;
import io.waybill.WaybillException;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.security.QueueVisibility;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.internal.text.Strings;
import io.waybill.wire.address.Addresses;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.utils.CompositeAddress;

/** Rejects the addresses at which a client's message would be no job, publication or reply. */
public final class AddressValidator {
  private static final String ADDRESS_FORMAT =
      "A queue's address is %sNAME, and a topic's is %sNAME"
          .formatted(Addresses.QUEUE_PREFIX, Addresses.TOPIC_PREFIX);

  private final ActiveMQServer server;
  private final AddressIndex index;
  private final ReplyAddressRegistry replyAddresses;

  public AddressValidator(
      ActiveMQServer server, AddressIndex index, ReplyAddressRegistry replyAddresses) {
    this.server = server;
    this.index = index;
    this.replyAddresses = replyAddresses;
  }

  static QueueVisibility getVisibility(ServerSession session) {
    return SessionClassifier.isInternal(session) || session.getValidatedUser() == null
        ? QueueVisibility.UNRESTRICTED
        : new QueueVisibility(session.getValidatedUser());
  }

  /** For an address that a client sends to, consumes from or names as a reply address. */
  public void validateAddress(ServerSession session, String address) {
    if (Addresses.isJobAddress(address)) {
      // The permission comes first, or the error would disclose whether the queue exists.
      getVisibility(session).requireAccess(address);
      if (!isExistingJobAddress(address)) {
        throw createNotFoundException(session, address);
      }
    } else if (isMisspelled(session, address)) {
      throw createNotFoundException(session, address);
    }
  }

  /** For a message whose address is outside Waybill's own. */
  public void validateReply(ServerSession session, Message message) {
    validateAddress(session, message.getAddress());
    String address = Addresses.stripQueueName(message.getAddress());
    if (isReplyNamespace(session, address) && !replyAddresses.isReply(address, message)) {
      throw WaybillException.notFound(
          "There is no queue or topic at %s, and no job has it as its reply address. %s",
          address, ADDRESS_FORMAT);
    }
  }

  /** The address that the client probably meant, among those that it has a right on. */
  Optional<String> suggestAddress(ServerSession session, String address) {
    return index
        .findCandidates(ParsedAddress.parse(address))
        .filter(getVisibility(session)::canAccess)
        .findFirst();
  }

  private boolean isExistingJobAddress(String address) {
    String bareAddress = Addresses.stripQueueName(address);
    if (bareAddress.equals(address)) {
      return server.getAddressInfo(SimpleString.of(address)) != null;
    }
    Queue queue = server.locateQueue(CompositeAddress.extractQueueName(address));
    return queue != null && queue.getAddress().toString().equals(bareAddress);
  }

  private boolean isMisspelled(ServerSession session, String address) {
    String bareAddress = Addresses.stripQueueName(address);
    if (Addresses.isInternal(bareAddress) || isDeclared(bareAddress)) {
      return false;
    }
    return ParsedAddress.parse(address).hasWaybillPrefix()
        || (suggestAddress(session, address).isPresent() && isReplyNamespace(session, bareAddress));
  }

  /** False for the addresses of other applications, on a broker that Waybill shares with them. */
  private boolean isReplyNamespace(ServerSession session, String address) {
    return !isDeclared(address)
        && (SessionClassifier.isInternal(session)
            ? isOpenToWaybillUsers(address)
            : ReplyAddressAuthorizer.isWaybillUser(SessionClassifier.getUserName(session)));
  }

  public boolean isOpenToWaybillUsers(String address) {
    return server.getSecurityRepository().getMatch(address).stream()
        .anyMatch(role -> role.getName().equals(ReplyAddressAuthorizer.ROLE));
  }

  /** Whether the broker's configuration or an application defines the address. */
  boolean isDeclared(String address) {
    AddressInfo addressInfo = server.getAddressInfo(SimpleString.of(address));
    if (addressInfo == null) {
      return false;
    }
    Queue queue = server.locateQueue(address);
    return !addressInfo.isAutoCreated()
        || (queue != null && queue.isDurable() && !queue.isAutoCreated());
  }

  private WaybillException createNotFoundException(ServerSession session, String address) {
    return WaybillException.notFound(
        "There is no queue or topic at %s. %s",
        Strings.truncate(address, Limits.LINE_LENGTH),
        suggestAddress(session, address)
            .map("Use the address %s"::formatted)
            .orElse(ADDRESS_FORMAT));
  }
}
