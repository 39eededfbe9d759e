package io.waybill.server.security.account;

import io.waybill.WaybillException;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.Consumer;

/** Authorizes access to accounts, and stores and audits account changes. */
@ApplicationScoped
class AccountUpdater {
  @Inject AccountSynchronizer accountSynchronizer;
  @Inject AuditLogger auditLogger;

  static boolean isAdministrator() {
    return AccountSnapshot.getCurrent()
        .getPermissions(HttpAuthentication.getCurrent().user())
        .isAdministrator();
  }

  static void requireAdministrator() {
    if (!isAdministrator()) {
      throw WaybillException.forbidden("Only an administrator may manage users and groups");
    }
  }

  static void requireSelfOrAdministrator(String user) {
    if (!AccountNames.normalizeName(user).equals(HttpAuthentication.getCurrent().user())) {
      requireAdministrator();
    }
  }

  /** Stores an edit, and rejects it if no administrator would remain. */
  void storeChange(
      String action, String subject, String detail, Consumer<AccountSnapshotBuilder> edit) {
    storeWithoutAdminCheck(
        action, subject, detail, edit.andThen(AccountSnapshotBuilder::requireAdministrator));
  }

  /** Stores an edit that revokes no right. */
  void storeWithoutAdminCheck(
      String action, String subject, String detail, Consumer<AccountSnapshotBuilder> edit) {
    auditLogger.runAudited(
        Caller.ofUser(HttpAuthentication.getCurrent().user()),
        action,
        AccountNames.normalizeName(subject),
        detail,
        () -> accountSynchronizer.updateAccounts(edit));
  }
}
