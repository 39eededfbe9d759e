package io.waybill.broker.security;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import io.waybill.wire.address.Addresses;
import java.io.IOException;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;

/**
 * Keeps a new user from inheriting the reply queues of a deleted user with the same name. The
 * broker records a queue's owner by name only.
 */
record DeletedUserQueues(ActiveMQServer server) {
  /** Handles each name that {@code current} reuses and {@code previous} did not. */
  void revokeOwnership(AccountSnapshot previous, AccountSnapshot current) throws IOException {
    for (User user : current.getUsers()) {
      User previousUser = previous.findUser(user.name());
      if (user.generation() > (previousUser == null ? 0 : previousUser.generation())) {
        revokeOwnership(user.name());
      }
    }
  }

  private void revokeOwnership(String userName) throws IOException {
    for (Binding binding : server.getPostOffice().getAllBindings().toList()) {
      if (binding instanceof QueueBinding queueBinding
          && isReplyQueueOf(queueBinding.getQueue(), userName)) {
        Queue queue = queueBinding.getQueue();
        try {
          if (queue.isAutoCreated()) {
            server.destroyQueue(queue.getName(), null, false, true);
          } else {
            // Another application may depend on a queue that was declared explicitly.
            server.updateQueue(queue.getQueueConfiguration().setUser(userName + " (deleted)"));
          }
        } catch (Exception e) {
          throw new IOException(
              "Cannot revoke queue %s from deleted user %s".formatted(queue.getName(), userName),
              e);
        }
      }
    }
  }

  private static boolean isReplyQueueOf(Queue queue, String userName) {
    String address = queue.getAddress().toString();
    return queue.getUser() != null
        && queue.getUser().toString().equals(userName)
        && !Addresses.isJobAddress(address)
        && !address.startsWith(Addresses.INTERNAL_PREFIX);
  }
}
