package io.waybill.server.security.account;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import java.util.List;
import java.util.Map;

/**
 * A user, without its secrets.
 *
 * @param outside whether an external Elytron domain checks its password and supplies its groups
 * @param grants its own rights by name or pattern, excluding those of its groups
 */
public record UserRecord(
    String name,
    boolean disabled,
    boolean hasPassword,
    boolean outside,
    boolean administrator,
    List<String> groups,
    Map<String, List<String>> grants,
    List<TokenRecord> tokens) {

  static UserRecord of(User user, AccountSnapshot snapshot) {
    return new UserRecord(
        user.name(),
        user.disabled(),
        !user.passwordHash().isEmpty(),
        user.outside(),
        snapshot.getPermissions(user.name()).isAdministrator(),
        user.groups(),
        GroupRecord.describeGrants(user.grants()),
        user.tokens().stream().map(TokenRecord::of).toList());
  }
}
