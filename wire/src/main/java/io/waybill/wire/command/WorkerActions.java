package io.waybill.wire.command;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.Base64;
import java.util.Set;

/** The session metadata by which a dispatcher tells the scheduler which actions it can run. */
public final class WorkerActions {
  public static final String SESSION_METADATA_KEY = "waybill.actions";

  /** Stands for a worker that accepts every action. */
  public static final String ANY_ACTION = "";

  private WorkerActions() {}

  /** {@code actions} are in lower case. */
  public static String encode(Set<String> actions) {
    var out = new Encoder();
    return Base64.getEncoder().encodeToString(out.writeList(actions, out::writeString).toBytes());
  }

  public static Set<String> decode(String text) {
    var in = new Decoder(Base64.getDecoder().decode(text));
    return Set.copyOf(in.readList(in::readString));
  }
}
