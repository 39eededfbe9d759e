package io.waybill.wire.message;

import io.waybill.Job;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Stores a job's failure handlers in its headers, so that every transition has them. */
public final class FailureHandlers {
  private static final int FORMAT_TAG = 1;

  private FailureHandlers() {}

  /** Returns the handlers in {@link Headers#values}, in order of registration. */
  public static List<FailureHandler> readHandlers(Map<String, Object> headerValues) {
    if (!(headerValues.get(InternalProperties.FAILURE_HANDLERS) instanceof byte[] bytes)) {
      return List.of();
    }
    var in = new Decoder(bytes);
    int tag = in.readByte();
    if (tag != FORMAT_TAG) {
      throw new IllegalArgumentException("Unknown failure handler format " + tag);
    }
    return in.readList(() -> FailureHandler.readFrom(in));
  }

  /** Returns the job with {@code handler} added, unless it has a handler with the same key. */
  public static JobMetadata addHandler(JobMetadata job, FailureHandler handler) {
    var handlers = new ArrayList<>(readHandlers(job.headers().values()));
    if (handlers.stream().anyMatch(existing -> existing.key().equals(handler.key()))) {
      return job;
    }
    handlers.add(handler);
    return job.withHeaders(
        job.headers().withValue(InternalProperties.FAILURE_HANDLERS, encode(handlers)));
  }

  /**
   * Returns the value of {@link InternalProperties#FAILURE_HANDLERS} for the handlers of a send.
   *
   * @param queueResolver returns the canonical name of a queue, or throws
   */
  public static byte[] encodeSent(
      List<Job> jobs, String submitter, UnaryOperator<String> queueResolver) {
    checkCount(jobs.size());
    List<FailureHandler> handlers = new ArrayList<>();
    for (Job job : jobs) {
      handlers.add(
          FailureHandler.of(
              "sent:" + handlers.size(), job, queueResolver.apply(job.queue()), submitter));
    }
    return encode(handlers);
  }

  private static byte[] encode(List<FailureHandler> handlers) {
    checkCount(handlers.size());
    var out = new Encoder().writeByte(FORMAT_TAG);
    out.writeList(handlers, handler -> handler.writeTo(out));
    checkSize(out.size());
    return out.toBytes();
  }

  private static void checkCount(int handlerCount) {
    if (handlerCount > Limits.FAILURE_HANDLERS) {
      throw WaybillException.tooLarge(
              "%d failure handlers exceed the limit of %d per job",
              handlerCount, Limits.FAILURE_HANDLERS)
          .inField(Property.ON_FAILURE);
    }
  }

  static void checkSize(long byteCount) {
    if (byteCount > Limits.FAILURE_HANDLER_BYTES) {
      throw WaybillException.tooLarge(
              "the failure handlers take %d bytes, above the limit of %d KiB per job",
              byteCount, Limits.FAILURE_HANDLER_BYTES >> 10)
          .inField(Property.ON_FAILURE);
    }
  }
}
