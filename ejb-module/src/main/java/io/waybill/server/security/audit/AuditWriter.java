package io.waybill.server.security.audit;

import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ChunkHandler;
import io.waybill.engine.client.ChunkHandler.Item;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.AuditEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Moves audit entries from the broker to the database. Writes are idempotent. */
@ApplicationScoped
public class AuditWriter {
  @Inject BrokerClient brokerClient;
  @Inject AuditRepository auditRepository;

  public ConsumerLoop start() {
    return new ConsumerLoop(
        brokerClient,
        Addresses.AUDIT,
        () -> new ChunkHandler(Addresses.LEDGER, this::writeEntries));
  }

  private BrokerTransaction writeEntries(List<Item> items) {
    auditRepository.upsertEntries(
        items.stream().map(item -> AuditEvent.decode(item.body().bytes())).toList());
    return new BrokerTransaction();
  }
}
