package io.waybill.engine.dispatch;

import io.waybill.engine.client.BrokerTransaction;

/** Commits broker transactions. */
interface Committer {
  void commit(BrokerTransaction transaction);
}
