package io.waybill.bench.load;

/** One protocol through which applications send and receive jobs, with eight client threads. */
public interface ProtocolClient {
  /** Sends jobs for the action {@code work}. */
  void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes) throws Exception;

  /** Publishes one message per commit. */
  void publish(String topic, int messageCount, int bodyBytes) throws Exception;

  /** Sends jobs for the action {@code answer}; each client waits for its body to be returned. */
  void request(String queue, int jobCount, int bodyBytes) throws Exception;

  /** Receives waiting jobs, reads their bodies, and completes them. */
  void pull(String queue, int jobCount, int bodyBytes) throws Exception;
}
