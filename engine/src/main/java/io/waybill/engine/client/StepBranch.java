package io.waybill.engine.client;

import io.waybill.JobId;
import io.waybill.wire.codec.BrokerErrorCodec;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;

/**
 * The broker's branch of a step's transaction. It does not acknowledge the job's message, so after
 * a crash the job is redelivered while the branch may still be in doubt; see {@link #isInDoubt}.
 */
public final class StepBranch extends XaBranch {
  private final JobId jobId;

  private StepBranch(BrokerClient broker, JobId jobId) {
    super(broker, new BrokerTransaction());
    this.jobId = jobId;
  }

  /** Creates the branch that collects the sends of the thread's new JTA transaction. */
  public static StepBranch open(BrokerClient broker, JobId jobId) {
    var branch = new StepBranch(broker, jobId);
    broker.getSynchronizationRegistry().putResource(XaBranch.class, branch);
    return branch;
  }

  /** Whether a step of the job is prepared, and XA recovery has yet to commit or roll it back. */
  public static boolean isInDoubt(BrokerClient broker, JobId jobId) {
    List<Xid> prepared = new ArrayList<>();
    try {
      broker.withSession(
          BrokerSession.Mode.XA,
          brokerSession ->
              Collections.addAll(prepared, brokerSession.session().recover(TMSTARTRSCAN)));
    } catch (ActiveMQException | XAException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
    return prepared.stream().anyMatch(xid -> StepXids.isStepOfJob(xid, jobId));
  }

  /**
   * Adds the step's record, and enlists the branch after JPA has flushed. Branches commit in the
   * order of their enlistment, so a recorded step's effects are visible to the next step.
   */
  public void enlistLast(BrokerTransaction stepRecord) {
    addOperations(stepRecord);
    broker
        .getSynchronizationRegistry()
        .registerInterposedSynchronization(
            new Synchronization() {
              @Override
              public void beforeCompletion() {
                enlistBranch();
              }

              @Override
              public void afterCompletion(int status) {}
            });
  }

  // An exception rolls the transaction back.
  private void enlistBranch() {
    try {
      if (!broker.getTransactionManager().getTransaction().enlistResource(this)) {
        throw new SystemException("The transaction manager rejected the resource");
      }
    } catch (RollbackException | SystemException e) {
      throw new IllegalStateException("Enlisting a step of job " + jobId + " failed", e);
    }
  }

  @Override
  public synchronized int prepare(Xid xid) throws XAException {
    return super.prepare(StepXids.wrapXid(xid, jobId));
  }

  @Override
  public synchronized void commit(Xid xid, boolean onePhase) throws XAException {
    super.commit(onePhase ? xid : StepXids.wrapXid(xid, jobId), onePhase);
  }

  @Override
  public synchronized void rollback(Xid xid) throws XAException {
    super.rollback(StepXids.wrapXid(xid, jobId));
  }
}
