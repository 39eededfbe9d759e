package io.waybill.control;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Long jobs in a transaction. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class LongTransactionWorker implements Worker {
  @Resource(lookup = "java:/TransactionManager")
  TransactionManager transactionManager;

  @Action(name = "timeout", queue = "patient-*")
  public String getTransactionTimeoutSeconds(String unused) throws Exception {
    Transaction transaction = transactionManager.getTransaction();
    return transaction.getClass().getMethod("getTransactionTimeout").invoke(transaction).toString();
  }

  @Action(name = "hang", queue = "patient-*")
  public void blockForever(String unused) throws InterruptedException {
    new CountDownLatch(1).await();
  }
}
