package io.waybill.server.facade;

import io.waybill.Right;
import io.waybill.server.security.account.AccountController;
import io.waybill.server.security.account.GroupRecord;
import io.waybill.server.security.account.UserChange;
import io.waybill.server.security.account.UserRecord;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Users, groups and their grants, for administrators. A user may read its own record. */
@ApplicationScoped
public class AccountsBean {
  @Inject AccountController accountController;

  /** Whether the caller may manage users and groups. */
  public boolean isAdministrator() {
    return accountController.isAdministrator();
  }

  public List<UserRecord> listUsers() {
    return accountController.listUsers();
  }

  public UserRecord getUser(String name) {
    return accountController.getUser(name);
  }

  /** Creates or updates a user. A new user has only the rights in {@code change}. */
  public UserRecord putUser(String name, UserChange change) {
    return accountController.putUser(name, change);
  }

  /** Like {@link #putUser}, but fails if the user already exists. */
  public UserRecord addUser(String name, UserChange change) {
    return accountController.addUser(name, change);
  }

  /** Sets the user's rights on one name or pattern. Empty {@code rights} removes the grant. */
  public void grantToUser(String name, String pattern, Set<Right> rights) {
    accountController.grantToUser(name, pattern, rights);
  }

  public void deleteUser(String name) {
    accountController.deleteUser(name);
  }

  public List<GroupRecord> listGroups() {
    return accountController.listGroups();
  }

  public GroupRecord getGroup(String name) {
    return accountController.getGroup(name);
  }

  /** Creates a group if it is missing, and replaces its grants unless they are null. */
  public GroupRecord putGroup(String name, @Nullable Map<String, Set<Right>> grants) {
    return accountController.putGroup(name, grants);
  }

  /** Sets the group's rights on one name or pattern. Empty {@code rights} removes the grant. */
  public void grantToGroup(String name, String pattern, Set<Right> rights) {
    accountController.grantToGroup(name, pattern, rights);
  }

  public void deleteGroup(String name) {
    accountController.deleteGroup(name);
  }
}
