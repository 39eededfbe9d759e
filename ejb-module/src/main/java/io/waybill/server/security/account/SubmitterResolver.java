package io.waybill.server.security.account;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.SubmitterIds;
import io.waybill.security.account.User;
import io.waybill.server.persistence.Database;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Resolves the submitter ID of a stored job to the caller whose rights apply to the job. */
@ApplicationScoped
public class SubmitterResolver {
  /** Valid for one snapshot version, since creating or deleting a user changes the version. */
  private record Cache(long snapshotVersion, Map<String, Optional<Caller>> callers) {}

  @Inject Database database;

  private volatile Cache cache = new Cache(-1, new ConcurrentHashMap<>());

  /** Returns the user or application, or empty for a deleted user, which has no rights. */
  public Optional<Caller> findCaller(String submitterId) {
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    Cache currentCache = cache;
    if (currentCache.snapshotVersion() != snapshot.getVersion()) {
      currentCache = new Cache(snapshot.getVersion(), new ConcurrentHashMap<>());
      cache = currentCache;
    }
    return currentCache
        .callers()
        .computeIfAbsent(submitterId, id -> resolveCaller(id, snapshot, this::isUserName));
  }

  private boolean isUserName(String name) {
    return database.read(session -> AccountRepository.isUserName(session, name));
  }

  /**
   * An application has every right, so a submitter is one only if no user has ever had its name.
   *
   * @param isUserName whether the database has a current or deleted user of that name; {@code
   *     snapshot} has no deleted users, and may lack one that another node has just created
   */
  static Optional<Caller> resolveCaller(
      String submitterId, AccountSnapshot snapshot, Predicate<String> isUserName) {
    String name = SubmitterIds.getName(submitterId);
    User user = snapshot.findUser(name);
    if (user != null) {
      return SubmitterIds.hasGenerationOf(submitterId, user)
          ? Optional.of(Caller.ofUser(name))
          : Optional.empty();
    }
    return isUserName.test(name) ? Optional.empty() : Optional.of(Caller.ofApplication(name));
  }
}
