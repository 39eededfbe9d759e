package io.waybill.engine.client;

import io.waybill.engine.client.BrokerSession.Mode;
import io.waybill.wire.codec.BrokerErrorCodec;
import java.util.ArrayList;
import java.util.Collections;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.jboss.tm.XAResourceWrapper;

/**
 * The broker's XA resource. The transaction manager logs the resource name with each branch; when a
 * recovery scan under that name no longer lists the branch, it treats the branch as committed.
 */
abstract class BrokerXaResource implements XAResourceWrapper {
  // Stored in the transaction log, so it must never change.
  private static final String NAME = "waybill-broker";

  final BrokerClient broker;

  BrokerXaResource(BrokerClient broker) {
    this.broker = broker;
  }

  @Override
  public void commit(Xid xid, boolean onePhase) throws XAException {
    callBroker(XAException.XA_RETRY, brokerSession -> brokerSession.commitPrepared(xid));
  }

  @Override
  public void rollback(Xid xid) throws XAException {
    callBroker(XAException.XAER_RMFAIL, brokerSession -> brokerSession.session().rollback(xid));
  }

  @Override
  public Xid[] recover(int flags) throws XAException {
    var prepared = new ArrayList<Xid>();
    callBroker(
        XAException.XAER_RMFAIL,
        brokerSession -> Collections.addAll(prepared, brokerSession.session().recover(flags)));
    return prepared.toArray(Xid[]::new);
  }

  final void callBroker(int errorCode, BrokerClient.SessionCallback<XAException> callback)
      throws XAException {
    try {
      broker.withSession(Mode.XA, callback);
    } catch (ActiveMQException | RuntimeException e) {
      throw createXaException(errorCode, e);
    }
  }

  static XAException createXaException(int errorCode, Exception cause) {
    var exception = new XAException(errorCode);
    exception.initCause(BrokerErrorCodec.decodeError(cause));
    return exception;
  }

  @Override
  public void start(Xid xid, int flags) {}

  @Override
  public void end(Xid xid, int flags) {}

  @Override
  public void forget(Xid xid) {}

  @Override
  public int getTransactionTimeout() {
    return 0;
  }

  @Override
  public boolean setTransactionTimeout(int seconds) {
    return false;
  }

  @Override
  public XAResource getResource() {
    return this;
  }

  @Override
  public String getJndiName() {
    return NAME;
  }

  @Override
  public String getProductName() {
    return "Waybill";
  }

  @Override
  public String getProductVersion() {
    return "";
  }
}
