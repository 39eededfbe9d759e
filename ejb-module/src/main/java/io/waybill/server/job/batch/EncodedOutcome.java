package io.waybill.server.job.batch;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;

/**
 * An item's outcome in its stored form, which is kept until the outcome of the batch is known. It
 * is a copy, so the worker may modify or close its result.
 */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
record EncodedOutcome(JobId jobId, byte[] bytes) {
  private static final int SUCCEEDED = 0;
  private static final int FAILED = 1;
  private static final int EXPIRED = 2;

  static EncodedOutcome of(Outcome outcome) {
    var out = new Encoder();
    switch (outcome) {
      case Outcome.Succeeded(_, Body result, _) ->
          out.writeByte(SUCCEEDED)
              .writeString(result.kind().name())
              .writeOptional(result.contentType(), out::writeString)
              .writeBytes(BodyCodec.toStoredForm(result).bytes());
      case Outcome.Failed(_, String error) ->
          out.writeByte(FAILED).writeString(Failure.of("", error).message());
      default -> out.writeByte(EXPIRED);
    }
    return new EncodedOutcome(outcome.id(), out.toBytes());
  }

  Outcome decode() {
    var in = new Decoder(bytes);
    return switch (in.readByte()) {
      case SUCCEEDED ->
          new Outcome.Succeeded(
              jobId,
              BodyCodec.fromStoredForm(
                  Body.Kind.valueOf(in.readString()),
                  in.readOptional(in::readString),
                  in.readBytes()),
              false);
      case FAILED -> new Outcome.Failed(jobId, in.readString());
      default -> new Outcome.Expired(jobId);
    };
  }
}
