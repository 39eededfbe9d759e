package io.waybill.broker.send;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Comparator;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl.AddOperation;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperation;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.TransactionPropertyIndexes;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a transaction's paged jobs from overtaking its earlier jobs of the same order key. One
 * operation makes all of a transaction's paged messages readable, and Artemis adds it with the
 * first of them, of any address. It can therefore precede the operation that queues a job which was
 * sent before its own address began to page.
 */
public final class PagedCommitOrder extends TransactionOperationAbstract {
  // An index among the transaction's properties, far from the broker's own.
  private static final int REGISTRATION_INDEX = 0x57_50;

  // An instance field, so that an incompatible Artemis fails when the plugin is registered.
  private final VarHandle operationsField = findOperationsField();

  /** Call once {@code message} is routed. */
  public void onMessageRouted(Message message, @Nullable Transaction transaction) {
    if (transaction instanceof TransactionImpl
        && transaction.getProperty(TransactionPropertyIndexes.PAGE_TRANSACTION) != null
        && transaction.getProperty(REGISTRATION_INDEX) == null
        && message.containsProperty(Message.HDR_GROUP_ID)) {
      transaction.putProperty(REGISTRATION_INDEX, this);
      // These operations have their own list, so this one may change the other list.
      transaction.afterStore(this);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The type of TransactionImpl.operations.
  public void beforeCommit(Transaction transaction) {
    var operations = (List<TransactionOperation>) operationsField.get(transaction);
    int pageCommitIndex =
        operations.indexOf(
            (TransactionOperation)
                transaction.getProperty(TransactionPropertyIndexes.PAGE_TRANSACTION));
    // The sort is stable.
    operations
        .subList(pageCommitIndex, operations.size())
        .sort(Comparator.comparing(operation -> !queuesOrderedJob(operation)));
  }

  private static boolean queuesOrderedJob(TransactionOperation operation) {
    return operation instanceof AddOperation
        && operation.getRelatedMessageReferences().stream()
            .anyMatch(reference -> reference.getMessage().containsProperty(Message.HDR_GROUP_ID));
  }

  private static VarHandle findOperationsField() {
    try {
      return MethodHandles.privateLookupIn(TransactionImpl.class, MethodHandles.lookup())
          .findVarHandle(TransactionImpl.class, "operations", List.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: field TransactionImpl.operations is not accessible", e);
    }
  }
}
