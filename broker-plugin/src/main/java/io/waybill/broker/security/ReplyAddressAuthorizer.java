package io.waybill.broker.security;

import io.waybill.Right;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.EffectivePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Bindings;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.jspecify.annotations.Nullable;

/**
 * Authorizes access to addresses outside Waybill's own. Such an address belongs to the user who
 * created a queue on it.
 */
public record ReplyAddressAuthorizer(ActiveMQServer server) {
  /**
   * The broker role of every user in the account snapshot, for addresses that are not Waybill's.
   */
  public static final String ROLE = "waybill";

  // A name that ends in a UUID, like a temporary queue's, cannot collide with another
  // application's.
  private static final Pattern UUID_SUFFIX =
      Pattern.compile(".*\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Duration AUTO_DELETE_DELAY = Duration.ofDays(1);

  boolean isAllowed(
      String userName,
      EffectivePermissions permissions,
      CheckType check,
      String address,
      @Nullable String queue,
      BooleanSupplier allowedByRoles) {
    List<String> creators = listCreators(address);
    if (creators.stream().anyMatch(creator -> isAnotherUser(creator, userName))) {
      // An external consumer sends its own replies.
      return check == CheckType.SEND && permissions.hasRightOnAny(Right.CONSUME);
    }
    boolean available = creators.isEmpty() ? !isDeclared(address) : creators.contains(userName);
    boolean usesDifferentQueueName =
        BrokerAuthorizer.isQueueCreation(check)
            && queue != null
            && !queue.equals(address)
            && !hasUuidSuffix(queue);
    if (!available || usesDifferentQueueName) {
      return permissions.isAdministrator() && allowedByRoles.getAsBoolean();
    }
    return (permissions.hasRightOnAny(Right.SEND) || permissions.hasRightOnAny(Right.CONSUME))
        && (hasUuidSuffix(address) || allowedByRoles.getAsBoolean());
  }

  public boolean isOwnedByAnotherUser(String address, String userName) {
    return listCreators(address).stream().anyMatch(creator -> isAnotherUser(creator, userName));
  }

  /**
   * Delays the auto-deletion of a user's named queue; otherwise the next replier would recreate it
   * and become its owner.
   */
  public static void delayAutoDelete(QueueConfiguration queue) {
    if (Boolean.TRUE.equals(queue.isAutoCreated())
        && queue.getUser() != null
        && isWaybillUser(queue.getUser().toString())
        && !hasUuidSuffix(queue.getName().toString())) {
      queue.setAutoDeleteDelay(AUTO_DELETE_DELAY.toMillis());
    }
  }

  static String getCreator(Queue queue) {
    return Objects.toString(queue.getUser(), "");
  }

  public static boolean isWaybillUser(String name) {
    return AccountSnapshot.getCurrent().findUser(name) != null;
  }

  private static boolean isAnotherUser(String creator, String userName) {
    return !creator.equals(userName) && isWaybillUser(creator);
  }

  public static boolean hasUuidSuffix(String name) {
    return UUID_SUFFIX.matcher(name).matches();
  }

  private boolean isDeclared(String address) {
    AddressInfo addressInfo = server.getAddressInfo(SimpleString.of(address));
    return addressInfo != null && !addressInfo.isAutoCreated() && !hasUuidSuffix(address);
  }

  private List<String> listCreators(String address) {
    Bindings bindings;
    try {
      bindings = server.getPostOffice().lookupBindingsForAddress(SimpleString.of(address));
    } catch (Exception e) {
      throw new IllegalStateException("Listing the queues at " + address + " failed", e);
    }
    return bindings == null
        ? List.of()
        : bindings.getBindings().stream()
            .map(binding ->
                binding instanceof QueueBinding queueBinding
                    ? getCreator(queueBinding.getQueue())
                    : "")
            .toList();
  }
}
