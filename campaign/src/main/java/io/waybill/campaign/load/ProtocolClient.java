package io.waybill.campaign.load;

import io.waybill.campaign.check.SendResult;

/** One sender's client. It connects lazily, and is used by one thread. */
interface ProtocolClient {
  /** Atomically sends {@code count} jobs, numbered from {@code first}. */
  SendResult send(String destination, int first, int count) throws InterruptedException;

  default void close() {}
}
