package io.waybill.engine.client;

import com.arjuna.ats.arjuna.AtomicAction;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import com.arjuna.ats.jta.xa.XidImple;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.Xid;

/**
 * Deletes the transaction manager's record of a one-phase commit whose response was lost. The
 * caller is told that the outcome is unknown. The broker was the only resource, so there is nothing
 * to reconcile, but recovery would warn of the record for ever.
 */
final class HeuristicRecords {
  private static final System.Logger LOG = System.getLogger(HeuristicRecords.class.getName());

  // The record is written only after the resource has returned.
  private static final long DELETE_DELAY_SECONDS = 3;

  private HeuristicRecords() {}

  static void scheduleDeletion(Xid xid) {
    Uid transactionId = new XidImple(xid).getTransactionUid();
    CompletableFuture.delayedExecutor(DELETE_DELAY_SECONDS, TimeUnit.SECONDS)
        .execute(() -> deleteRecord(transactionId));
  }

  private static void deleteRecord(Uid transactionId) {
    try {
      StoreManager.getRecoveryStore()
          .remove_committed(transactionId, new AtomicAction(transactionId).type());
    } catch (ObjectStoreException e) {
      LOG.log(Level.WARNING, "Deleting the record of transaction " + transactionId + " failed", e);
    }
  }
}
