package io.waybill.server.security.account;

import io.waybill.Right;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * New values for a user. A null component leaves the value unchanged.
 *
 * @param password empty to remove the password, so that only tokens and certificates authenticate
 *     the user
 * @param grants all of the user's own grants: rights by name or pattern
 */
public record UserChange(
    @Nullable String password,
    @Nullable Boolean disabled,
    @Nullable List<String> groups,
    @Nullable Map<String, Set<Right>> grants) {

  /** Omits the password. */
  @Override
  public String toString() {
    var parts = new ArrayList<String>();
    if (password != null) {
      parts.add(password.isEmpty() ? "no password" : "a new password");
    }
    if (disabled != null) {
      parts.add(disabled ? "disabled" : "enabled");
    }
    if (groups != null) {
      parts.add("groups " + groups);
    }
    if (grants != null) {
      parts.add("grants " + grants);
    }
    return String.join(", ", parts);
  }
}
