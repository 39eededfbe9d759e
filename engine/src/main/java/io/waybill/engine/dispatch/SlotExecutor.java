package io.waybill.engine.dispatch;

import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.transition.QueueDefinition;

/** Executes jobs one at a time, on the thread of one of a queue's concurrency slots. */
interface SlotExecutor extends AutoCloseable {
  /**
   * Starts or skips the job and hands its transition to the commit. Returns how long the worker
   * ran, in nanoseconds. Does not throw.
   */
  long execute(PrefetchedJob job, QueueDefinition queue, RoutingTable routes);

  /**
   * Called from another thread: enforces the time limit, and adds the running attempt's progress to
   * the transaction. Returns whether it added any.
   */
  boolean reportProgress(BrokerTransaction transaction);

  @Override
  void close();
}
