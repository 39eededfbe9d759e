package io.waybill.server.queue;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.Selector;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.TemporaryQueueConsumer;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.JobMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Non-durable subscriptions: a listener receives only the messages published while it is
 * subscribed.
 */
@ApplicationScoped
public class TopicSubscriber {
  /** One published message. Its body is valid until the listener returns. */
  public record Publication(
      JobId id,
      String action,
      String submitter,
      @Nullable String correlationId,
      Map<String, Object> properties,
      Body body) {}

  @Inject BrokerClient brokerClient;
  @Inject QueueRegistry queueRegistry;

  /** The listener is called for one message at a time, and may block. */
  public AutoCloseable subscribe(
      String topic, Selector selector, Caller caller, Consumer<Publication> listener) {
    caller.requireRight(Right.CONSUME, topic);
    return TemporaryQueueConsumer.forTopic(
        brokerClient,
        Addresses.ofTopic(queueRegistry.getTopicName(topic)),
        JmsSelectors.toCoreFilter(selector.expression()),
        message -> {
          if (!caller.hasRight(Right.CONSUME, topic)) {
            return;
          }
          JobMetadata job = JobMetadata.of(message);
          try (Body body = BodyCodec.readBody(message)) {
            listener.accept(
                new Publication(
                    job.id(),
                    job.action(),
                    SubmitterIds.getName(job.submitter()),
                    job.headers().getCorrelationId(),
                    job.headers().getProperties(),
                    body));
          }
        });
  }
}
