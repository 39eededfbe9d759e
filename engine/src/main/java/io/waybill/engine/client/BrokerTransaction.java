package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEventCodec;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage;
import io.waybill.wire.message.SendStageCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ICoreMessage;

/** Sends, ledger events and acknowledgements that are committed atomically. */
public final class BrokerTransaction {
  private static final int MAX_EVENT_MESSAGE_BYTES = 64 << 10;

  private final List<OutboundMessage> messages = new ArrayList<>(0);
  private final List<LedgerEvent> events = new ArrayList<>(1);
  private final List<Delivery> deliveries = new ArrayList<>(1);
  private boolean durableEvents = true;

  public BrokerTransaction addMessage(String address, JobMetadata job, Body body) {
    return addMessage(address, body, job::writeTo);
  }

  public BrokerTransaction addMessage(
      String address, JobMetadata job, Body body, SendStage.Inbound stage) {
    return addMessage(
        address,
        body,
        message -> {
          job.writeTo(message);
          SendStageCodec.writeStage(stage, message);
        });
  }

  public BrokerTransaction addMessage(
      String address, Body body, Consumer<ICoreMessage> headerWriter) {
    messages.add(new OutboundMessage(address, body, headerWriter));
    return this;
  }

  public BrokerTransaction addEvent(LedgerEvent event) {
    if (event.body().size() <= BodyCodec.MAX_INLINE_BYTES) {
      events.add(event);
      return this;
    }
    byte[] encodedEvent =
        LedgerEventCodec.appendEvent(new Encoder(), event.withBody(Body.NONE)).toBytes();
    return addMessage(
        Addresses.LEDGER,
        event.body(),
        message -> message.putBytesProperty(InternalProperties.EVENT, encodedEvent));
  }

  /**
   * Makes the events non-durable. For events that a crash invalidates anyway, which need no disk
   * write.
   */
  public BrokerTransaction withNonDurableEvents() {
    durableEvents = false;
    return this;
  }

  public BrokerTransaction addCommand(BrokerCommand command) {
    messages.add(OutboundMessage.of(command));
    return this;
  }

  public BrokerTransaction addAcknowledgement(Delivery delivery) {
    deliveries.add(delivery);
    return this;
  }

  public BrokerTransaction addAll(BrokerTransaction other) {
    messages.addAll(other.messages);
    events.addAll(other.events);
    deliveries.addAll(other.deliveries);
    return this;
  }

  /**
   * Whether it sends a message, such as a reply or a retry, which should not wait for a group
   * commit.
   */
  public boolean hasMessages() {
    return !messages.isEmpty();
  }

  /** The ledger events, except those with a body too large to share a message. */
  public List<LedgerEvent> getEvents() {
    return List.copyOf(events);
  }

  List<OutboundMessage> toOutboundMessages() {
    List<OutboundMessage> outboundMessages = new ArrayList<>(messages.size() + 2);
    // Events are sent first, so that the receiver of a reply can read the outcome in the history.
    var encoder = new Encoder();
    for (int i = 0; i < events.size(); i++) {
      LedgerEventCodec.appendEvent(encoder, events.get(i));
      if (encoder.size() > MAX_EVENT_MESSAGE_BYTES || i == events.size() - 1) {
        outboundMessages.add(
            new OutboundMessage(
                Addresses.LEDGER,
                Body.of(encoder.toBytes()),
                message -> message.setDurable(durableEvents)));
        encoder = new Encoder();
      }
    }
    outboundMessages.addAll(messages);
    Map<DeliveryConsumer, List<Long>> messageIdsByConsumer = new HashMap<>();
    for (Delivery delivery : deliveries) {
      messageIdsByConsumer
          .computeIfAbsent(delivery.consumer(), _ -> new ArrayList<>())
          .add(delivery.messageId());
    }
    messageIdsByConsumer.forEach((consumer, messageIds) ->
        outboundMessages.add(
            OutboundMessage.of(
                new BrokerCommand.Acknowledge(consumer.getSessionName(), messageIds))));
    return outboundMessages;
  }
}
