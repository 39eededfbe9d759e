package io.waybill.broker.command;

import io.waybill.Limits;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.internal.text.Strings;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.ClientConnectionInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;

/** Reports the broker's client connections to the application. */
final class ClientConnectionReporter {
  private ClientConnectionReporter() {}

  /** Sends the list to {@code address}, consumers first. */
  static void sendReport(ActiveMQServer server, String address) throws Exception {
    List<ClientConnectionInfo> clients =
        server.getSessions().stream()
            .collect(Collectors.groupingBy(ServerSession::getConnectionID))
            .values()
            .stream()
            .filter(sessions -> sessions.stream().noneMatch(SessionClassifier::isTrusted))
            .map(ClientConnectionReporter::toConnectionInfo)
            // Omit the idle connections of the server's own pool, which are of no use to an
            // operator.
            .filter(
                client -> !client.remoteAddress().isEmpty() || !client.consumedQueues().isEmpty())
            .sorted(
                Comparator.comparing(
                        (ClientConnectionInfo client) -> client.consumedQueues().isEmpty())
                    .thenComparingLong(ClientConnectionInfo::connectedAt))
            .limit(ClientConnectionInfo.MAX_LISTED)
            .toList();
    CommandResponder.sendResponse(server, address, ClientConnectionInfo.encode(clients));
  }

  private static ClientConnectionInfo toConnectionInfo(List<ServerSession> sessions) {
    ServerSession session = sessions.getFirst();
    var connection = session.getRemotingConnection();
    return new ClientConnectionInfo(
        SessionClassifier.getUserName(session),
        connection.getProtocolName(),
        SessionClassifier.isInternal(session)
            ? ""
            : connection.getRemoteAddress().replaceFirst("^/", ""),
        Strings.truncate(
            Objects.requireNonNullElse(connection.getClientID(), ""), Limits.LINE_LENGTH),
        connection.getCreationTime(),
        sessions.stream()
            .flatMap(connectionSession -> connectionSession.getServerConsumers().stream())
            .filter(consumer -> !consumer.isBrowseOnly())
            .map(ServerConsumer::getQueue)
            .filter(queue -> Addresses.isJobAddress(queue.getAddress().toString()))
            .map(ClientConnectionReporter::getDisplayName)
            .distinct()
            .sorted()
            .toList());
  }

  /** A non-durable subscriber's queue has a generated name, so it is listed by its topic. */
  private static String getDisplayName(Queue queue) {
    String name = Addresses.toQueueName(queue.getAddress().toString(), queue.getName().toString());
    return queue.isDurable() ? name : Objects.requireNonNullElse(Addresses.findTopic(name), name);
  }
}
