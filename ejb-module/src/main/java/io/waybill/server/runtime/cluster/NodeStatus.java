package io.waybill.server.runtime.cluster;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.JobMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The status that a node broadcasts to its peers.
 *
 * @param running the number of running jobs, by queue
 * @param circuitBreakerReasons why the circuit breaker has paused a queue, by queue
 * @param hasRecentChange whether the node has changed stored data in the last few seconds
 */
record NodeStatus(
    String name,
    List<ActionHandler> workers,
    Map<String, Integer> running,
    Map<String, String> circuitBreakerReasons,
    boolean hasRecentChange) {

  /** {@code id} distinguishes two nodes with the same name. */
  Encoder encode(String id) {
    var out = new Encoder().writeString(id).writeString(name);
    out.writeList(
        workers,
        worker ->
            out.writeString(worker.getAction())
                .writeString(worker.getQueue())
                .writeString(worker.getDescription() + " on " + name)
                .writeBoolean(worker.isTransactional())
                .writeInt(worker.getActiveCallCount()));
    out.writeList(
        running.entrySet(), queue -> out.writeString(queue.getKey()).writeInt(queue.getValue()));
    out.writeList(
        circuitBreakerReasons.entrySet(),
        queue -> out.writeString(queue.getKey()).writeString(queue.getValue()));
    return out.writeBoolean(hasRecentChange);
  }

  static NodeStatus decode(Decoder in) {
    String name = in.readString();
    List<ActionHandler> workers = in.readList(() -> new RemoteWorker(in));
    Map<String, Integer> running = new HashMap<>();
    in.readList(() -> running.put(in.readString(), in.readInt()) == null);
    Map<String, String> circuitBreakerReasons = new HashMap<>();
    in.readList(() -> circuitBreakerReasons.put(in.readString(), in.readString()) == null);
    // A node of an earlier release does not announce its changes, so it never counts as idle.
    boolean hasRecentChange = !in.hasRemaining() || in.readBoolean();
    return new NodeStatus(name, workers, running, circuitBreakerReasons, hasRecentChange);
  }

  /** A worker on another node. It is listed with the local workers, and never receives a job. */
  private static final class RemoteWorker extends ActionHandler {
    private final boolean transactional;
    private final int running;

    RemoteWorker(Decoder in) {
      super(in.readString(), in.readString(), in.readString());
      transactional = in.readBoolean();
      running = in.readInt();
    }

    @Override
    public Body handleJob(JobMetadata job, Body body, Attempt attempt) {
      throw new IllegalStateException(this + " is on another node");
    }

    @Override
    public boolean isTransactional() {
      return transactional;
    }

    @Override
    public boolean isBuiltIn() {
      return false;
    }

    @Override
    public int getActiveCallCount() {
      return running;
    }
  }
}
