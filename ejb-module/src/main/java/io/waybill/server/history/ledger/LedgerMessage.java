package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.event.LedgerEventCodec;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * A decoded message of the ledger or its backlog.
 *
 * @param body backs the events' bodies; close it after they are written
 * @param eventsByJob each event belongs to one job, so a publication is split by subscription
 */
record LedgerMessage(Body body, Map<JobId, List<LedgerEvent>> eventsByJob) {
  private static final System.Logger LOG = System.getLogger(LedgerMessage.class.getName());

  /** {@code errorHandler} receives each frame that cannot be decoded. */
  static LedgerMessage decode(
      ClientMessage message, BiConsumer<byte[], RuntimeException> errorHandler) {
    var decoded = new LedgerMessage(readBody(message), new LinkedHashMap<>(4));
    byte[] singleEvent = message.getBytesProperty(InternalProperties.EVENT);
    byte[] frames = singleEvent == null ? decoded.body.bytes() : singleEvent;
    try {
      for (var in = new Decoder(frames); in.hasRemaining(); ) {
        decoded.addFrame(
            in.readBytes(), singleEvent == null ? Body.NONE : decoded.body, errorHandler);
      }
    } catch (IndexOutOfBoundsException e) {
      errorHandler.accept(frames, e);
    }
    return decoded;
  }

  /** Encodes one job's event so that {@link #decode} returns it for the same job. */
  static Encoder appendEvent(Encoder out, LedgerEvent event) {
    // Decoding derives a subscription job's id from the publication's.
    if (event instanceof Submitted(long timestamp, List<String> queues, JobMetadata job, Body body)
        && queues.size() == 1
        && job.headers().values().get(InternalProperties.PUBLICATION) instanceof String publication
        && JobIdGenerator.ofSubscriptionJob(JobId.parse(publication), queues.getFirst())
            .equals(job.id())) {
      var original =
          new JobMetadata(
              JobId.parse(publication),
              job.action(),
              job.submitter(),
              JobMetadata.NEW,
              job.attempt(),
              job.dueAt(),
              job.headers());
      return LedgerEventCodec.appendEvent(out, new Submitted(timestamp, queues, original, body));
    }
    return LedgerEventCodec.appendEvent(out, event);
  }

  /** The queue of the job that has these {@code events}, or {@link FlushScope#NO_QUEUE}. */
  static String getQueue(List<LedgerEvent> events) {
    for (LedgerEvent event : events.reversed()) {
      if (event instanceof Submitted submitted) {
        return submitted.queues().getFirst();
      } else if (event instanceof LedgerEvent.Replaced replaced) {
        return replaced.send().queues().getFirst();
      } else if (event instanceof Changed changed) {
        return changed.queue();
      }
    }
    return FlushScope.NO_QUEUE;
  }

  static JobId getJobId(LedgerEvent event) {
    return switch (event) {
      case Submitted submitted -> submitted.metadata().id();
      case LedgerEvent.Replaced replaced -> replaced.send().metadata().id();
      case Changed changed -> changed.id();
      case LedgerEvent.GroupChanged group -> group.id();
      case LedgerEvent.WorkflowEvent workflowEvent -> workflowEvent.id();
    };
  }

  /** Adds this message's events to each job's list in {@code target}. */
  void mergeInto(Map<JobId, List<LedgerEvent>> target) {
    eventsByJob.forEach(
        (id, events) -> target.computeIfAbsent(id, _ -> new ArrayList<>(2)).addAll(events));
  }

  private static Body readBody(ClientMessage message) {
    try {
      return BodyCodec.readBody(message);
    } catch (WaybillException e) {
      LOG.log(
          Level.WARNING,
          "Cannot read the body of ledger message {0}; recording the job without it: {1}",
          Long.toString(message.getMessageID()),
          e.getMessage());
      return Body.NONE;
    }
  }

  private void addFrame(
      byte[] frame, Body messageBody, BiConsumer<byte[], RuntimeException> errorHandler) {
    LedgerEvent event;
    try {
      event = LedgerEventCodec.readEvent(frame);
    } catch (RuntimeException e) {
      errorHandler.accept(frame, e);
      return;
    }
    event = messageBody.kind() == Body.Kind.NONE ? event : event.withBody(messageBody);
    if (event instanceof Submitted submitted) {
      long timestamp = submitted.timestamp();
      for (String queue : submitted.queues()) {
        addEvent(
            new Submitted(
                timestamp++,
                List.of(queue),
                submitted.metadata().forQueue(queue),
                submitted.body()));
      }
    } else {
      addEvent(event);
    }
  }

  private void addEvent(LedgerEvent event) {
    eventsByJob.computeIfAbsent(getJobId(event), _ -> new ArrayList<>(2)).add(event);
  }
}
