package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.InternalProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Maps each chunk of an internal queue's jobs to a broker transaction, and commits it with the
 * chunk's acknowledgements.
 */
public record ChunkHandler(String nextQueue, Function<List<Item>, BrokerTransaction> handler)
    implements ConsumerLoop.Handler {
  private static final int MAX_CHUNK_JOBS = 500;
  private static final long MAX_CHUNK_BYTES = 16 << 20;

  /** A message and its decoded body, which is empty if decoding failed. */
  public record Item(ClientMessage message, Body body) {}

  @Override
  public void processNext(ConsumerLoop.MessageSource source) throws Exception {
    var items = new ArrayList<Item>();
    try {
      String flushToken = null;
      long chunkBytes = 0;
      for (ClientMessage message = source.receiveMessage(250); message != null; ) {
        flushToken = message.getStringProperty(InternalProperties.FLUSH);
        if (flushToken == null) {
          var item = new Item(message, readBodyOrEmpty(message));
          items.add(item);
          chunkBytes += item.body.size();
        }
        message.acknowledge();
        message =
            flushToken == null && items.size() < MAX_CHUNK_JOBS && chunkBytes < MAX_CHUNK_BYTES
                ? source.consumer().receiveImmediate()
                : null;
      }
      if (!items.isEmpty()) {
        source.commit(handler.apply(items));
      }
      if (flushToken != null) {
        source.commit(ConsumerLoop.createFlushMarker(nextQueue, flushToken));
      }
    } finally {
      items.forEach(item -> item.body.close());
    }
  }

  private static Body readBodyOrEmpty(ClientMessage message) {
    try {
      return BodyCodec.readBody(message);
    } catch (WaybillException e) {
      return Body.NONE;
    }
  }
}
