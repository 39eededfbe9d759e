package io.waybill.server.security.account;

import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Authorizes, validates and applies changes to users, groups and grants. */
@ApplicationScoped
public class AccountController {
  @Inject AccountUpdater accountUpdater;

  public boolean isAdministrator() {
    return AccountUpdater.isAdministrator();
  }

  public List<UserRecord> listUsers() {
    AccountUpdater.requireAdministrator();
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    return snapshot.getUsers().stream().map(user -> UserRecord.of(user, snapshot)).toList();
  }

  public UserRecord getUser(String name) {
    AccountUpdater.requireSelfOrAdministrator(name);
    return describeUser(name);
  }

  public UserRecord putUser(String name, UserChange change) {
    return saveUser(name, change, true);
  }

  public UserRecord addUser(String name, UserChange change) {
    return saveUser(name, change, false);
  }

  private UserRecord saveUser(String name, UserChange change, boolean allowExisting) {
    AccountUpdater.requireAdministrator();
    String normalizedName = AccountValidator.normalizeName(name);
    String password = change.password();
    String hash =
        password == null || password.isEmpty() ? password : AccountValidator.hashPassword(password);
    accountUpdater.storeChange(
        "save-user",
        name,
        change.toString(),
        snapshotBuilder -> {
          User existing = snapshotBuilder.findUser(normalizedName);
          if (existing != null && !allowExisting) {
            throw WaybillException.conflict("user %s already exists", normalizedName)
                .inField("name");
          }
          snapshotBuilder.put(
              applyChange(
                  existing == null ? User.ofName(normalizedName) : existing,
                  change,
                  hash,
                  snapshotBuilder));
        });
    return describeUser(name);
  }

  private static User applyChange(
      User existing,
      UserChange change,
      @Nullable String hash,
      AccountSnapshotBuilder snapshotBuilder) {
    if (existing.outside() && (hash != null || change.groups() != null)) {
      throw WaybillException.conflict(
          "The password and groups of %s are kept in another security domain", existing.name());
    }
    User user = hash == null ? existing : existing.withPasswordHash(hash);
    user = change.disabled() == null ? user : user.withDisabled(change.disabled());
    user =
        change.groups() == null
            ? user
            : user.withGroups(resolveGroups(change.groups(), snapshotBuilder));
    return change.grants() == null
        ? user
        : user.withGrants(AccountValidator.normalizeGrants(change.grants()));
  }

  private static List<String> resolveGroups(
      List<String> input, AccountSnapshotBuilder snapshotBuilder) {
    List<String> groups =
        input.stream().map(AccountNames::normalizeName).distinct().sorted().toList();
    if (groups.size() > AccountValidator.MAX_GROUPS_PER_USER) {
      throw WaybillException.tooLarge(
              "a user can be in no more than %d", AccountValidator.MAX_GROUPS_PER_USER)
          .inField("groups");
    }
    for (String group : groups) {
      if (snapshotBuilder.findGroup(group) == null) {
        throw WaybillException.invalid("there is no group %s", group).inField("groups");
      }
    }
    return groups;
  }

  public void grantToUser(String name, String pattern, Set<Right> rights) {
    AccountUpdater.requireAdministrator();
    accountUpdater.storeChange(
        "save-user",
        name,
        "grant " + Map.of(pattern, rights),
        snapshotBuilder ->
            snapshotBuilder.updateUser(
                name,
                user ->
                    user.withGrants(
                        AccountValidator.replaceGrant(user.grants(), pattern, rights))));
  }

  public void deleteUser(String name) {
    AccountUpdater.requireAdministrator();
    accountUpdater.storeChange(
        "delete-user", name, "", snapshotBuilder -> snapshotBuilder.removeUser(name));
  }

  public List<GroupRecord> listGroups() {
    AccountUpdater.requireAdministrator();
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    return snapshot.getGroups().stream().map(group -> GroupRecord.of(group, snapshot)).toList();
  }

  public GroupRecord getGroup(String name) {
    AccountUpdater.requireAdministrator();
    return describeGroup(name);
  }

  public GroupRecord putGroup(String name, @Nullable Map<String, Set<Right>> grants) {
    AccountUpdater.requireAdministrator();
    var group =
        new Group(
            AccountValidator.normalizeName(name),
            grants == null ? List.of() : AccountValidator.normalizeGrants(grants));
    accountUpdater.storeChange(
        "save-group",
        name,
        grants == null ? "" : "grants " + grants,
        snapshotBuilder -> {
          if (grants != null || snapshotBuilder.findGroup(name) == null) {
            snapshotBuilder.put(group);
          }
        });
    return describeGroup(name);
  }

  public void grantToGroup(String name, String pattern, Set<Right> rights) {
    AccountUpdater.requireAdministrator();
    accountUpdater.storeChange(
        "save-group",
        name,
        "grant " + Map.of(pattern, rights),
        snapshotBuilder -> {
          Group existing = snapshotBuilder.getGroup(name);
          snapshotBuilder.put(
              new Group(
                  existing.name(),
                  AccountValidator.replaceGrant(existing.grants(), pattern, rights)));
        });
  }

  public void deleteGroup(String name) {
    AccountUpdater.requireAdministrator();
    accountUpdater.storeChange(
        "delete-group", name, "", snapshotBuilder -> snapshotBuilder.removeGroup(name));
  }

  private static UserRecord describeUser(String name) {
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    return UserRecord.of(
        AccountValidator.requireFound(snapshot.findUser(name), "user", name), snapshot);
  }

  private static GroupRecord describeGroup(String name) {
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    return GroupRecord.of(
        AccountValidator.requireFound(snapshot.findGroup(name), "group", name), snapshot);
  }
}
