package io.waybill.server.security.account;

import io.waybill.WaybillException;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A mutable copy of an account snapshot. */
final class AccountSnapshotBuilder {
  private static final int MAX_USERS = 5000;
  private static final int MAX_GROUPS = 1000;

  private final Map<String, User> users = new TreeMap<>();
  private final Map<String, Group> groups = new TreeMap<>();

  AccountSnapshotBuilder(AccountSnapshot snapshot) {
    snapshot.getUsers().forEach(user -> users.put(user.name(), user));
    snapshot.getGroups().forEach(group -> groups.put(group.name(), group));
  }

  boolean hasNoUsers() {
    return users.isEmpty();
  }

  @Nullable User findUser(String name) {
    return users.get(AccountNames.normalizeName(name));
  }

  @Nullable Group findGroup(String name) {
    return groups.get(AccountNames.normalizeName(name));
  }

  User getUser(String name) {
    return AccountValidator.requireFound(findUser(name), "user", name);
  }

  Group getGroup(String name) {
    return AccountValidator.requireFound(findGroup(name), "group", name);
  }

  void put(User user) {
    if (users.put(user.name(), user) == null && users.size() > MAX_USERS) {
      throw WaybillException.tooLarge("There can be no more than %d users", MAX_USERS);
    }
  }

  void put(Group group) {
    if (groups.put(group.name(), group) == null && groups.size() > MAX_GROUPS) {
      throw WaybillException.tooLarge("There can be no more than %d groups", MAX_GROUPS);
    }
  }

  void updateUser(String user, UnaryOperator<User> edit) {
    put(edit.apply(getUser(user)));
  }

  void removeUser(String name) {
    users.remove(getUser(name).name());
  }

  void removeGroup(String name) {
    String removedName = getGroup(name).name();
    groups.remove(removedName);
    users.replaceAll((_, user) ->
        user.outside()
            ? user
            : user.withGroups(
                user.groups().stream().filter(it -> !it.equals(removedName)).toList()));
  }

  /** Rejects a snapshot with no administrator who can log in to the admin pages. */
  void requireAdministrator() {
    AccountSnapshot snapshot = build(0);
    if (snapshot.getUsers().stream()
        .filter(user -> user.outside() || !user.passwordHash().isEmpty())
        .noneMatch(user -> snapshot.getPermissions(user.name()).isAdministrator())) {
      throw WaybillException.conflict(
          "This would leave no administrator who can log in. First give another user a password"
              + " and the right administer on *");
    }
  }

  AccountSnapshot build(long version) {
    return new AccountSnapshot(version, users.values(), groups.values());
  }
}
