package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.message.InternalProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Packs deferred events into messages of the backlog queue. */
final class BacklogMessages {
  private static final int MAX_MESSAGE_BYTES = 64 << 10;

  private final BrokerTransaction transaction;
  private final List<Map<JobId, List<LedgerEvent>>> contents;
  private final boolean durable;
  private Map<JobId, List<LedgerEvent>> currentContent = new HashMap<>();
  private Encoder currentFrames = new Encoder();

  private BacklogMessages(
      BrokerTransaction transaction,
      List<Map<JobId, List<LedgerEvent>>> contents,
      boolean durable) {
    this.transaction = transaction;
    this.contents = contents;
    this.durable = durable;
  }

  /**
   * Adds the messages to {@code transaction}, and returns the events of each, in order.
   *
   * @param transientEvents those that a crash of the broker invalidates, which stay non-durable
   */
  static List<Map<JobId, List<LedgerEvent>>> addMessages(
      BrokerTransaction transaction,
      Map<JobId, List<LedgerEvent>> eventsByJob,
      Set<LedgerEvent> transientEvents) {
    List<Map<JobId, List<LedgerEvent>>> contents = new ArrayList<>();
    var durableMessages = new BacklogMessages(transaction, contents, true);
    var transientMessages = new BacklogMessages(transaction, contents, false);
    eventsByJob.forEach((id, events) -> {
      for (LedgerEvent event : events) {
        (transientEvents.contains(event) ? transientMessages : durableMessages).addEvent(id, event);
      }
    });
    durableMessages.finishMessage();
    transientMessages.finishMessage();
    return contents;
  }

  private void addEvent(JobId id, LedgerEvent event) {
    if (event.body().size() > BodyCodec.MAX_INLINE_BYTES) {
      byte[] frame = LedgerMessage.appendEvent(new Encoder(), event.withBody(Body.NONE)).toBytes();
      transaction.addMessage(
          Addresses.LEDGER_BACKLOG,
          event.body(),
          message -> message.putBytesProperty(InternalProperties.EVENT, frame));
      contents.add(Map.of(id, List.of(event)));
      return;
    }
    if (currentContent.size() >= WriteRate.MIN_BATCH_ROWS && !currentContent.containsKey(id)) {
      finishMessage();
    }
    LedgerMessage.appendEvent(currentFrames, event);
    currentContent.computeIfAbsent(id, _ -> new ArrayList<>(2)).add(event);
    if (currentFrames.size() > MAX_MESSAGE_BYTES) {
      finishMessage();
    }
  }

  private void finishMessage() {
    if (!currentContent.isEmpty()) {
      transaction.addMessage(
          Addresses.LEDGER_BACKLOG,
          Body.of(currentFrames.toBytes()),
          message -> message.setDurable(durable));
      contents.add(currentContent);
      currentContent = new HashMap<>();
      currentFrames = new Encoder();
    }
  }
}
