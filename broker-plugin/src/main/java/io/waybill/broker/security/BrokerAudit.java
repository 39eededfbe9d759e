package io.waybill.broker.security;

import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.AuditEvent;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** Adds entries to the audit trail from inside the broker. */
public final class BrokerAudit {
  private BrokerAudit() {}

  public static void appendEvent(ActiveMQServer server, AuditEvent event) throws Exception {
    byte[] entry = event.encode();
    var message = new CoreMessage(server.getStorageManager().generateID(), entry.length + 128);
    message.getBodyBuffer().writeBytes(entry);
    message.setType(Message.BYTES_TYPE).setDurable(true).setAddress(Addresses.AUDIT);
    server.getPostOffice().route(message, false);
  }
}
