package io.waybill.broker.send;

import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.broker.address.AddressValidator;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.JobValidator;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;

/** Rejects sends that cannot become jobs, whichever protocol they use. */
final class SendValidator {
  private final ActiveMQServer server;
  private final AddressValidator addressValidator;
  private final HoldFilter holdFilter;

  SendValidator(ActiveMQServer server, AddressValidator addressValidator, HoldFilter holdFilter) {
    this.holdFilter = holdFilter;
    this.addressValidator = addressValidator;
    this.server = server;
  }

  void checkDestination(String address, RoutingContext context) {
    if (context.getQueueCount() > 0) {
      return;
    }
    if (!address.startsWith(Addresses.TOPIC_PREFIX)
        || !address.equals(Addresses.stripQueueName(address))
        || server.getAddressInfo(SimpleString.of(address)) == null) {
      throw WaybillException.notFound("There is no queue or topic at %s", address);
    }
    if (context.getRoutingType() == RoutingType.ANYCAST) {
      throw WaybillException.invalid("%s is a topic, and was addressed as a queue", address);
    }
  }

  void checkJob(ICoreMessage message, JobMetadata job) throws Exception {
    byte type = message.getType();
    if (type == Message.OBJECT_TYPE || type == Message.STREAM_TYPE) {
      throw WaybillException.invalid(
          "An ObjectMessage or StreamMessage is not accepted; send text, bytes or a map");
    }
    long size =
        message instanceof LargeServerMessage largeMessage
            ? largeMessage.getLargeBody().getBodySize()
            : message.getBodyBufferSize();
    JobValidator.checkSize(type, size);
    JobValidator.checkContentType(message.getSimpleStringProperty(Message.HDR_CONTENT_TYPE));
    JobValidator.checkMetadata(job);
    if (message.getAddress().startsWith(Addresses.TOPIC_PREFIX)) {
      JobValidator.checkPublication(job);
    } else if (holdFilter.isCollecting(message.getAddress())) {
      JobValidator.checkBatchItem(job);
    }
    Headers headers = job.headers();
    String lateQueue = headers.getText(Property.LATE_NOTICE_TO);
    if (lateQueue != null
        && server.locateQueue(Addresses.toBrokerQueueName(lateQueue.strip())) == null) {
      throw WaybillException.notFound("There is no queue %s", lateQueue)
          .inField(Property.LATE_NOTICE_TO);
    }
  }

  /**
   * The application sends the reply, so the sender must have permission to send to that address
   * itself.
   */
  void checkReplyAddress(ServerSession session, String replyTo) throws Exception {
    SimpleString address = SimpleString.of(Addresses.stripQueueName(Addresses.ofReplyTo(replyTo)));
    if (address.isEmpty()
        || address.toString().startsWith(Addresses.INTERNAL_PREFIX)
        || address.equals(server.getConfiguration().getManagementAddress())) {
      throw WaybillException.invalid("\"%s\" cannot be a reply address", replyTo);
    }
    if (!SessionClassifier.isInternal(session)) {
      server.getSecurityStore().check(address, CheckType.SEND, session);
      if (!Addresses.isJobAddress(address.toString())
          && new ReplyAddressAuthorizer(server)
              .isOwnedByAnotherUser(address.toString(), SessionClassifier.getUserName(session))) {
        throw WaybillException.forbidden("The reply address %s is another user's", address);
      }
    }
    addressValidator.validateAddress(session, Addresses.ofReplyTo(replyTo));
    if (server.getAddressInfo(address) == null) {
      // Otherwise a reply that arrives before its consumer subscribes would be dropped.
      session.checkAutoCreate(QueueConfiguration.of(address).setRoutingType(RoutingType.ANYCAST));
      if (server.getAddressInfo(address) == null) {
        throw WaybillException.notFound("The reply address %s does not exist", address);
      }
    }
  }
}
