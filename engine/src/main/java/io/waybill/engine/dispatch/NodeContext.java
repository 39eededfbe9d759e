package io.waybill.engine.dispatch;

import io.waybill.engine.step.StepContext;
import jakarta.transaction.TransactionManager;

/**
 * The components that the executors of all queues share.
 *
 * @param clustered whether other nodes may consume from the same broker
 * @param jtaCommitter enlists a broker transaction in the thread's JTA transaction
 */
record NodeContext(
    String name,
    boolean clustered,
    TransactionManager transactionManager,
    Committer jtaCommitter,
    StartClaims startClaims,
    CrashTracker crashTracker,
    StepContext steps) {}
