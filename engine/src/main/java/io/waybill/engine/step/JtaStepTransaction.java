package io.waybill.engine.step;

import io.waybill.JobId;
import io.waybill.StepRecord;
import io.waybill.Verdict;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.StepBranch;
import io.waybill.internal.step.StepStore.StepTransaction;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.InvalidTransactionException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step's own JTA transaction. The worker's transaction is suspended until it ends. */
final class JtaStepTransaction implements StepTransaction {
  private final TransactionManager transactionManager;
  private final @Nullable Transaction workerTransaction;
  private final Function<StepRecord, BrokerTransaction> recordFactory;
  private final InterruptGate interruptGate;
  private final StepBranch branch;

  JtaStepTransaction(
      BrokerClient broker,
      JobId jobId,
      Function<StepRecord, BrokerTransaction> recordFactory,
      InterruptGate interruptGate) {
    this.transactionManager = broker.getTransactionManager();
    this.recordFactory = recordFactory;
    this.interruptGate = interruptGate;
    try {
      workerTransaction = transactionManager.suspend();
    } catch (SystemException e) {
      throw createRetry("Suspending the worker's transaction failed", e);
    }
    try {
      transactionManager.begin();
    } catch (NotSupportedException | SystemException e) {
      close();
      throw createRetry("Beginning a step's transaction failed", e);
    }
    branch = StepBranch.open(broker, jobId);
  }

  @Override
  public void commit(StepRecord step) {
    interruptGate.runUninterrupted(() -> {
      try {
        if (transactionManager.getStatus() != Status.STATUS_ACTIVE) {
          throw createRetry(
              "The transaction of step \"%s\" is marked for rollback".formatted(step.name()), null);
        }
        branch.enlistLast(recordFactory.apply(step));
        transactionManager.commit();
      } catch (RollbackException
          | HeuristicMixedException
          | HeuristicRollbackException
          | SystemException
          | IllegalStateException e) {
        throw createRetry("The commit of step \"%s\" failed".formatted(step.name()), e);
      }
    });
  }

  @Override
  public void close() {
    try {
      try {
        if (transactionManager.getStatus() != Status.STATUS_NO_TRANSACTION) {
          transactionManager.rollback();
        }
      } finally {
        if (workerTransaction != null) {
          transactionManager.resume(workerTransaction);
        }
      }
    } catch (SystemException | InvalidTransactionException e) {
      throw createRetry("Ending a step's transaction failed", e);
    }
  }

  private static Verdict createRetry(String reason, @Nullable Exception cause) {
    var verdict = new Verdict(Verdict.Kind.RETRY, reason, Duration.ZERO);
    verdict.initCause(cause);
    return verdict;
  }
}
