package io.waybill.server.security.account;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import java.util.List;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Maintains each user's generation and login epoch, so that a new user inherits nothing from a
 * deleted one with the same name, and enabling a user does not revive its logins.
 */
final class UserLifecycle {
  private UserLifecycle() {}

  /** Records the deleted users, and returns {@code after} with generations and epochs updated. */
  static AccountSnapshot applyChanges(
      StatelessSession session, AccountSnapshot before, AccountSnapshot after) {
    for (User user : before.getUsers()) {
      if (after.findUser(user.name()) == null) {
        AccountRepository.recordDeletion(session, user);
      }
    }
    List<User> users =
        after.getUsers().stream()
            .map(
                user -> updateUser(session, before.findUser(user.name()), user, after.getVersion()))
            .toList();
    return new AccountSnapshot(after.getVersion(), users, after.getGroups());
  }

  private static User updateUser(
      StatelessSession session, @Nullable User previous, User user, long snapshotVersion) {
    if (previous != null) {
      return user.disabled() && !previous.disabled() ? user.withLoginEpoch(snapshotVersion) : user;
    }
    return AccountRepository.findDeletedGeneration(session, user.name())
        .map(generation -> user.withGeneration(generation + 1).withLoginEpoch(snapshotVersion))
        .orElse(user);
  }
}
