package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.store.ParkedEventRepository;
import io.waybill.server.history.store.ParkedEventRepository.Summary;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEventCodec;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards parked events. */
@ApplicationScoped
public class ParkedEventController {
  private static final int MAX_EVENTS_PER_COMMIT = 100;
  private static final int MAX_BYTES_PER_COMMIT = 128 << 10;

  @Inject ParkedEventRepository parkedEventRepository;
  @Inject BrokerClient brokerClient;
  @Inject LedgerBarrier ledgerBarrier;

  /** Returns the oldest events. */
  public List<ParkedEvent> listEvents(int limit) {
    return parkedEventRepository.listSummaries(limit).stream().map(this::toParkedEvent).toList();
  }

  // Loads one event at a time, since each may contain a body of any size.
  private ParkedEvent toParkedEvent(Summary summary) {
    LedgerEvent event =
        parkedEventRepository
            .findFrame(summary.id())
            .map(ParkedEventController::tryDecode)
            .orElse(null);
    Instant parkedAt = HybridClock.toInstant(summary.parkedAt());
    if (event == null) {
      return new ParkedEvent(summary.id(), parkedAt, summary.error(), null, null, null);
    }
    String queue = LedgerMessage.getQueue(List.of(event));
    return new ParkedEvent(
        summary.id(),
        parkedAt,
        summary.error(),
        LedgerMessage.getJobId(event).toString(),
        queue.equals(FlushScope.NO_QUEUE) ? null : queue,
        switch (event) {
          case LedgerEvent.Submitted _ -> "submitted";
          case LedgerEvent.Changed changed -> changed.state().toString();
          default -> "workflow";
        });
  }

  /**
   * Appends the events to the ledger, and returns how many existed. A row is deleted only after the
   * broker has its event, so a crash can repeat an event, which is harmless, but cannot lose one.
   * An event that fails again is parked under a new id.
   */
  public int replayEvents(List<UUID> ids) {
    int replayedCount = 0;
    for (Iterator<UUID> remainingIds = ids.iterator(); remainingIds.hasNext(); ) {
      var frames = new Encoder();
      List<UUID> foundIds = new ArrayList<>();
      while (remainingIds.hasNext()
          && foundIds.size() < MAX_EVENTS_PER_COMMIT
          && frames.size() < MAX_BYTES_PER_COMMIT) {
        UUID id = remainingIds.next();
        parkedEventRepository
            .findFrame(id)
            .ifPresent(frame -> {
              appendFrame(frames, frame);
              foundIds.add(id);
            });
      }
      if (!foundIds.isEmpty()) {
        brokerClient.commit(
            new BrokerTransaction()
                .addMessage(Addresses.LEDGER, Body.of(frames.toBytes()), _ -> {}));
        parkedEventRepository.deleteEvents(foundIds);
        replayedCount += foundIds.size();
      }
    }
    // So that the caller sees which events are parked again.
    ledgerBarrier.tryFlush(LedgerBarrier.REQUIRED_FLUSH_TIMEOUT);
    return replayedCount;
  }

  private static void appendFrame(Encoder frames, byte[] frame) {
    LedgerEvent event = tryDecode(frame);
    if (event == null) {
      frames.writeBytes(frame);
    } else {
      LedgerMessage.appendEvent(frames, event);
    }
  }

  private static @Nullable LedgerEvent tryDecode(byte[] frame) {
    try {
      return LedgerEventCodec.readEvent(frame);
    } catch (RuntimeException undecodable) {
      return null;
    }
  }
}
