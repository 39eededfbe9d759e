package io.waybill.engine.client;

import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import java.util.Arrays;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.core.transaction.impl.XidImpl;

/** Registers the broker with the server's XA recovery, under the resource name of its branches. */
final class XaRecoveryHelper extends BrokerXaResource implements XAResourceRecoveryHelper {
  private final XARecoveryModule module = XARecoveryModule.getRegisteredXARecoveryModule();

  XaRecoveryHelper(BrokerClient broker) {
    super(broker);
    module.addXAResourceRecoveryHelper(this);
  }

  @Override
  public XAResource[] getXAResources() {
    return new XAResource[] {this};
  }

  @Override
  public boolean initialise(String parameter) {
    return true;
  }

  @Override
  public int prepare(Xid xid) throws XAException {
    throw new XAException(XAException.XAER_PROTO);
  }

  @Override
  public Xid[] recover(int flags) throws XAException {
    return Arrays.stream(super.recover(flags)).map(StepXids::unwrapXid).toArray(Xid[]::new);
  }

  @Override
  public void commit(Xid xid, boolean onePhase) throws XAException {
    super.commit(findBrokerXid(xid, XAException.XA_RETRY), onePhase);
  }

  @Override
  public void rollback(Xid xid) throws XAException {
    super.rollback(findBrokerXid(xid, XAException.XAER_RMFAIL));
  }

  /** Returns the form in which the broker has stored {@code xid}. */
  private Xid findBrokerXid(Xid xid, int errorCode) throws XAException {
    var expected = new XidImpl(xid);
    try {
      return Arrays.stream(super.recover(TMSTARTRSCAN))
          .filter(stored -> expected.equals(StepXids.unwrapXid(stored)))
          .findFirst()
          .orElse(xid);
    } catch (XAException e) {
      throw createXaException(errorCode, e);
    }
  }

  @Override
  public boolean isSameRM(XAResource other) {
    return other instanceof XaRecoveryHelper helper && helper.broker.equals(broker);
  }

  void close() {
    module.removeXAResourceRecoveryHelper(this);
  }
}
