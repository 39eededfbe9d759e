package io.waybill.server.history.ledger;

/**
 * Work on the history that runs between two batches of the ledger writer, and so cannot race with
 * one.
 */
public interface PostWriteTask {
  /**
   * Performs a bounded amount of work, and returns whether more remains.
   *
   * @param writtenRowCount the number of rows written since the last step, which the task must
   *     outpace
   */
  boolean runStep(int writtenRowCount);
}
