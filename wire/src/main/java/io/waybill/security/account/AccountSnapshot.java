package io.waybill.security.account;

import io.waybill.Right;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An immutable snapshot of all users and groups. A change creates a new snapshot with a higher
 * version.
 */
public final class AccountSnapshot {
  /** The active snapshot in this JVM, shared by the EAR, the realm and the broker plugin. */
  public static final AtomicReference<AccountSnapshot> CURRENT =
      new AtomicReference<>(new AccountSnapshot(0, List.of(), List.of()));

  private final long version;
  private final Map<String, User> users = new TreeMap<>();
  private final Map<String, Group> groups = new TreeMap<>();
  private final Map<String, User> tokenOwners = new HashMap<>();
  private final Map<String, String> submitterIds = new HashMap<>();
  private final Map<String, EffectivePermissions> permissionCache = new ConcurrentHashMap<>();

  public AccountSnapshot(long version, Collection<User> users, Collection<Group> groups) {
    this.version = version;
    groups.forEach(group -> this.groups.put(AccountNames.normalizeName(group.name()), group));
    for (User user : users) {
      this.users.put(AccountNames.normalizeName(user.name()), user);
      submitterIds.put(user.name(), SubmitterIds.format(user));
      user.tokens().forEach(token -> tokenOwners.put(token.id(), user));
    }
  }

  public static AccountSnapshot getCurrent() {
    return Objects.requireNonNull(CURRENT.get());
  }

  public long getVersion() {
    return version;
  }

  /** Returns the users, sorted by name. */
  public Collection<User> getUsers() {
    return Collections.unmodifiableCollection(users.values());
  }

  /** Returns the groups, sorted by name. */
  public Collection<Group> getGroups() {
    return Collections.unmodifiableCollection(groups.values());
  }

  public @Nullable User findUser(String name) {
    return users.get(AccountNames.normalizeName(name));
  }

  public @Nullable Group findGroup(String name) {
    return groups.get(AccountNames.normalizeName(name));
  }

  public @Nullable User findTokenOwner(String id) {
    return tokenOwners.get(id);
  }

  String getSubmitterId(String userName) {
    return submitterIds.getOrDefault(userName, userName);
  }

  /** Suitable for the hot path: at most two map lookups, and no allocation. */
  public boolean hasRight(String userName, Right right, String name) {
    return getPermissions(userName).hasRight(right, name);
  }

  public EffectivePermissions getPermissions(String userName) {
    EffectivePermissions cached = permissionCache.get(userName);
    if (cached != null) {
      return cached;
    }
    User user = findUser(userName);
    if (user == null || user.disabled()) {
      return EffectivePermissions.NONE;
    }
    return permissionCache.computeIfAbsent(
        user.name(), name -> new EffectivePermissions(collectGrants(user)));
  }

  private List<Grant> collectGrants(User user) {
    var grants = new ArrayList<>(user.grants());
    for (String name : user.groups()) {
      Group group = findGroup(name);
      if (group != null) {
        grants.addAll(group.grants());
      }
    }
    return grants;
  }
}
