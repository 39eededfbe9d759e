package io.waybill.broker.security;

import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.EffectivePermissions;
import io.waybill.wire.address.Addresses;
import java.util.Arrays;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/**
 * What the broker may tell a client about a queue. Artemis checks no permission for a query.
 *
 * @param login null for code inside a Waybill server
 */
public record QueueVisibility(@Nullable String login) {
  public static final QueueVisibility UNRESTRICTED = new QueueVisibility(null);

  /** Whether the login has any right on a job address, which may be {@code ADDRESS::QUEUE}. */
  public boolean canAccess(String address) {
    return hasAnyRight(address, Right.values());
  }

  public void requireAccess(String address) {
    if (!canAccess(address)) {
      throw WaybillException.forbidden("%s does not have permission to use %s", login, address);
    }
  }

  /** Whether the login may learn that the queue exists. */
  public boolean canSeeQueue(Queue queue) {
    String address = getQualifiedName(queue);
    return !Addresses.isJobAddress(address) || canAccess(address);
  }

  /** Whether the login may learn the queue's message count and consumer count. */
  public boolean canSeeCounts(Queue queue) {
    String address = getQualifiedName(queue);
    if (login == null || Addresses.isJobAddress(address)) {
      return hasAnyRight(address, Right.VIEW, Right.CONSUME);
    }
    String creator = ReplyAddressAuthorizer.getCreator(queue);
    if (ReplyAddressAuthorizer.isWaybillUser(login)) {
      return creator.equals(login)
          || AccountSnapshot.getCurrent().getPermissions(login).isAdministrator();
    }
    return !address.startsWith(Addresses.INTERNAL_PREFIX)
        && !ReplyAddressAuthorizer.isWaybillUser(creator);
  }

  private boolean hasAnyRight(String address, Right... candidates) {
    if (login == null) {
      return true;
    }
    EffectivePermissions permissions = AccountSnapshot.getCurrent().getPermissions(login);
    String name = Addresses.getJobDestinationName(address);
    return Arrays.stream(candidates).anyMatch(right -> permissions.hasRight(right, name));
  }

  private static String getQualifiedName(Queue queue) {
    return CompositeAddress.toFullyQualified(queue.getAddress(), queue.getName()).toString();
  }
}
