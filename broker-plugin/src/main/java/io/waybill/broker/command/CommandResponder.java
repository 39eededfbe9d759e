package io.waybill.broker.command;

import io.waybill.Body;
import io.waybill.wire.codec.BodyCodec;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** Sends the response to a command that expects one. */
final class CommandResponder {
  private CommandResponder() {}

  static void sendResponse(ActiveMQServer server, String address, byte[] response)
      throws Exception {
    var message = new CoreMessage(server.getStorageManager().generateID(), response.length + 256);
    BodyCodec.writeInMemory(Body.of(response), message.setAddress(address));
    server.getPostOffice().route(message, false);
  }
}
