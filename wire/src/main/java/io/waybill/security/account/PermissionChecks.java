package io.waybill.security.account;

import io.waybill.Property;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import java.util.Map;
import java.util.Set;

/**
 * The permission checks that the beans and the broker plugin share. Each throws FORBIDDEN on
 * failure.
 */
public final class PermissionChecks {
  private static final Set<String> ACTIONS_WITH_TARGET = Set.of("http", "mail", "forward");

  private PermissionChecks() {}

  public static void requireRight(String userName, Right right, String name) {
    if (!AccountSnapshot.getCurrent().hasRight(userName, right, name)) {
      throw WaybillException.forbidden("%s lacks the right %s on %s", userName, right, name);
    }
  }

  /**
   * The sender needs the send right for everything that the job makes Waybill send: its late notice
   * queue and its target.
   */
  public static void requireDownstreamRights(
      String submitterId, String action, Map<String, Object> properties) {
    String userName = SubmitterIds.getName(submitterId);
    Object lateQueue = properties.get(Property.LATE_NOTICE_TO);
    if (lateQueue != null) {
      requireRight(userName, Right.SEND, lateQueue.toString().strip());
    }
    Object target = properties.get(Property.TARGET);
    if (target != null && ACTIONS_WITH_TARGET.contains(Names.toKey(action))) {
      requireRight(userName, Right.SEND, target.toString().strip());
    }
  }
}
