package io.waybill.broker.send;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.impl.nullpm.NullStorageManager;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl.AddOperation;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.TransactionPropertyIndexes;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.junit.jupiter.api.Test;

class PagedCommitOrderTest {
  private final List<String> arrivals = new ArrayList<>();
  private final Transaction transaction = new TransactionImpl(new NullStorageManager());
  private final PagedCommitOrder commitOrder = new PagedCommitOrder();

  @Test
  void jobsWithAnOrderKeyAreQueuedBeforeThePagedMessagesAreReadable() throws Exception {
    routeMessage("earlier", new CoreMessage(1, 64));
    var pageCommit =
        new TransactionOperationAbstract() {
          @Override
          public void afterCommit(Transaction committed) {
            arrivals.add("paged");
          }
        };
    transaction.putProperty(TransactionPropertyIndexes.PAGE_TRANSACTION, pageCommit);
    transaction.addOperation(pageCommit);
    routeMessage("first", new CoreMessage(2, 64).setGroupID("key"));
    routeMessage("no key", new CoreMessage(3, 64));
    routeMessage("second", new CoreMessage(4, 64).setGroupID("key"));

    transaction.commit();

    assertThat(arrivals).containsExactly("earlier", "first", "second", "paged", "no key");
  }

  private void routeMessage(String name, Message message) throws Exception {
    var queue =
        (Queue)
            Proxy.newProxyInstance(
                Queue.class.getClassLoader(),
                new Class<?>[] {Queue.class},
                (_, method, _) -> method.getName().equals("addTail") && arrivals.add(name));
    var constructor = AddOperation.class.getDeclaredConstructor(List.class);
    constructor.setAccessible(true);
    transaction.addOperation(
        constructor.newInstance(List.of(MessageReference.Factory.createReference(message, queue))));
    commitOrder.onMessageRouted(message, transaction);
  }
}
