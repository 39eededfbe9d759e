package io.waybill.broker.security;

import io.waybill.Right;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.EffectivePermissions;
import io.waybill.wire.address.Addresses;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/**
 * Implements the broker's authorization checks. On Waybill's addresses only Waybill's rights apply.
 * On all others the broker's roles apply, and {@link ReplyAddressAuthorizer} restricts them further
 * for Waybill's users.
 */
public final class BrokerAuthorizer {
  private static final List<String> WAYBILL_PREFIXES =
      List.of(Addresses.INTERNAL_PREFIX, Addresses.QUEUE_PREFIX, Addresses.TOPIC_PREFIX);

  private final ActiveMQServer server;
  private final ReplyAddressAuthorizer replyAuthorizer;

  public BrokerAuthorizer(ActiveMQServer server) {
    this.server = server;
    this.replyAuthorizer = new ReplyAddressAuthorizer(server);
  }

  /**
   * Whether a user of the broker's own security manager must be denied, regardless of its roles.
   */
  public static boolean isRestrictedToWaybillUsers(String target) {
    String address = Addresses.stripQueueName(target);
    return hasWaybillPrefix(address)
        || hasWaybillPrefix(CompositeAddress.extractQueueName(target))
        || (isWildcard(address)
            && WAYBILL_PREFIXES.stream().anyMatch(prefix -> mayMatch(address, prefix)));
  }

  /**
   * Authorizes a user in the account snapshot.
   *
   * @param target an address, or {@code ADDRESS::QUEUE}
   * @param allowedByRoles the decision of the broker's own security settings
   */
  public boolean isAllowed(
      String userName, CheckType check, String target, BooleanSupplier allowedByRoles) {
    EffectivePermissions permissions = AccountSnapshot.getCurrent().getPermissions(userName);
    String address = Addresses.stripQueueName(target);
    String queue = address.equals(target) ? null : CompositeAddress.extractQueueName(target);
    if (isWildcard(address) || isManagement(address)) {
      return false;
    } else if (isQueueCreation(check) && queue != null && !mayUseQueueName(permissions, queue)) {
      return false;
    } else if (Addresses.isJobAddress(address)) {
      return isAllowedOnJobAddress(userName, permissions, check, address, queue);
    } else if (address.startsWith(Addresses.INTERNAL_PREFIX)) {
      return check == CheckType.SEND
          && address.startsWith(Addresses.REPLY_PREFIX)
          && permissions.hasRightOnAny(Right.CONSUME);
    }
    return replyAuthorizer.isAllowed(userName, permissions, check, address, queue, allowedByRoles);
  }

  private boolean isAllowedOnJobAddress(
      String userName,
      EffectivePermissions permissions,
      CheckType check,
      String address,
      @Nullable String queue) {
    boolean isTopic = address.startsWith(Addresses.TOPIC_PREFIX);
    String destinationName =
        address.substring((isTopic ? Addresses.TOPIC_PREFIX : Addresses.QUEUE_PREFIX).length());
    String name = queue == null ? destinationName : Addresses.toQueueName(address, queue);
    Queue existingQueue = queue == null || !isTopic ? null : server.locateQueue(queue);
    boolean isCreator =
        existingQueue != null && userName.equals(ReplyAddressAuthorizer.getCreator(existingQueue));
    // A non-durable subscriber's queue contains the messages published for that subscriber only.
    boolean accessible = existingQueue == null || existingQueue.isDurable() || isCreator;
    return switch (check) {
      case SEND -> permissions.hasRight(Right.SEND, name);
      case CONSUME -> accessible && permissions.hasRight(Right.CONSUME, name);
      case BROWSE -> accessible && permissions.hasRight(Right.VIEW_BODIES, name);
      case CREATE_DURABLE_QUEUE, CREATE_NON_DURABLE_QUEUE ->
          isTopic && permissions.hasRight(Right.CONSUME, destinationName);
      case DELETE_DURABLE_QUEUE, DELETE_NON_DURABLE_QUEUE ->
          isTopic && (isCreator || (accessible && permissions.hasRight(Right.ADMINISTER, name)));
      default -> false;
    };
  }

  static boolean isQueueCreation(CheckType check) {
    return check == CheckType.CREATE_DURABLE_QUEUE || check == CheckType.CREATE_NON_DURABLE_QUEUE;
  }

  /**
   * Queue names are global in the broker, so a client could otherwise take a name that Waybill
   * needs.
   */
  private static boolean mayUseQueueName(EffectivePermissions permissions, String queue) {
    return !hasWaybillPrefix(queue)
        && (Addresses.findTopic(queue) == null || permissions.isAdministrator());
  }

  private boolean isManagement(String address) {
    var configuration = server.getConfiguration();
    return address.startsWith(configuration.getManagementAddress().toString())
        || address.startsWith(configuration.getManagementNotificationAddress().toString());
  }

  private static boolean hasWaybillPrefix(String name) {
    return WAYBILL_PREFIXES.stream().anyMatch(name::startsWith);
  }

  // A queue on a wildcard address gets a copy of all that is sent to the addresses that match.
  public static boolean isWildcard(String address) {
    return address.indexOf('#') >= 0 || address.indexOf('*') >= 0;
  }

  /** Whether the pattern matches any address that starts with the prefix. */
  private static boolean mayMatch(String pattern, String prefix) {
    String[] patternParts = pattern.split("\\.", -1);
    String[] prefixParts = prefix.split("\\.", -1);
    for (int i = 0; i < patternParts.length; i++) {
      if (patternParts[i].equals("#") || prefixParts[i].isEmpty()) {
        return true;
      } else if (!patternParts[i].equals("*") && !patternParts[i].equals(prefixParts[i])) {
        return false;
      }
    }
    return false;
  }
}
