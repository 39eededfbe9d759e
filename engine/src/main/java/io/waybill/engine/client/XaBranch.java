package io.waybill.engine.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.JobId;
import io.waybill.WaybillException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;

/**
 * The broker's branch of a JTA transaction. Nothing is sent to the broker until the commit begins,
 * so a long transaction holds no session and cannot reach a broker timeout, and a rollback causes
 * no redelivery. After a crash, {@link XaRecoveryHelper} finds a prepared branch.
 */
sealed class XaBranch extends BrokerXaResource permits StepBranch {
  private final BrokerTransaction transaction = new BrokerTransaction();

  // The monitor prevents a rollback by the transaction reaper from overtaking a prepare or commit.
  // It belongs to one transaction, so a broker call under it blocks no other.
  @GuardedBy("this")
  private boolean prepared;

  XaBranch(BrokerClient broker, BrokerTransaction initialOperations) {
    super(broker);
    transaction.addAll(initialOperations);
  }

  synchronized void addOperations(BrokerTransaction operations) {
    transaction.addAll(operations);
  }

  synchronized boolean containsJob(JobId id) {
    return transaction.toOutboundMessages().stream().anyMatch(message -> message.isJob(id));
  }

  @Override
  public synchronized int prepare(Xid xid) throws XAException {
    prepared = true;
    callBroker(
        XAException.XAER_RMFAIL,
        brokerSession -> brokerSession.prepare(xid, transaction.toOutboundMessages()));
    return XA_OK;
  }

  @Override
  public synchronized void commit(Xid xid, boolean onePhase) throws XAException {
    if (!onePhase) {
      super.commit(xid, false);
      return;
    }
    try {
      broker.commitOrThrow(transaction);
    } catch (WaybillException notConnected) {
      throw createXaException(XAException.XA_RBROLLBACK, notConnected);
    } catch (ActiveMQException e) {
      if (e.getType() == ActiveMQExceptionType.ILLEGAL_STATE) {
        throw createXaException(XAException.XA_RBROLLBACK, e);
      }
      HeuristicRecords.scheduleDeletion(xid);
      throw createXaException(XAException.XAER_RMFAIL, e);
    }
  }

  @Override
  public synchronized void rollback(Xid xid) throws XAException {
    if (prepared) {
      super.rollback(xid);
    }
  }

  @Override
  public boolean isSameRM(XAResource other) {
    return other instanceof XaBranch branch && branch.transaction.equals(transaction);
  }
}
