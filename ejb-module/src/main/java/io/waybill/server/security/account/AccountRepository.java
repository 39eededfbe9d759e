package io.waybill.server.security.account;

import io.waybill.Body;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.hibernate.StatelessSession;

/**
 * Reads and writes the account tables. The components of {@link User} and {@link Group} are the
 * stored format.
 */
final class AccountRepository {
  private static final Table<User> USERS = new Table<>("user_account", User.class, User::name);
  private static final Table<Group> GROUPS = new Table<>("user_group", Group.class, Group::name);

  private record Table<T>(String name, Class<T> type, Function<T, String> key) {
    List<T> readRows(StatelessSession session) {
      return session
          .createNativeQuery("select description from " + name, String.class)
          .list()
          .stream()
          .map(json -> Body.of(json).as(type))
          .toList();
    }

    void write(StatelessSession session, Collection<T> before, Collection<T> after) {
      Map<String, T> staleRows = before.stream().collect(Collectors.toMap(key, row -> row));
      List<T> changedRows =
          after.stream().filter(row -> !staleRows.remove(key.apply(row), row)).toList();
      for (String staleName : staleRows.keySet()) {
        session
            .createNativeMutationQuery("delete from " + name + " where name = :name")
            .setParameter("name", staleName)
            .executeUpdate();
      }
      for (T row : changedRows) {
        session
            .createNativeMutationQuery("insert into " + name + " values (:name, :description)")
            .setParameter("name", key.apply(row))
            .setParameter("description", Body.of(row).text())
            .executeUpdate();
      }
    }
  }

  private AccountRepository() {}

  static long readVersion(StatelessSession session) {
    return session
        .createNativeQuery("select version from roster_version", Long.class)
        .uniqueResult();
  }

  /**
   * Returns the stored snapshot, locked against changes by other nodes until the transaction ends.
   */
  static AccountSnapshot lockSnapshot(StatelessSession session, AccountSnapshot cachedSnapshot) {
    long version =
        session
            .createNativeQuery("select version from roster_version for update", Long.class)
            .uniqueResult();
    return version == cachedSnapshot.getVersion()
        ? cachedSnapshot
        : new AccountSnapshot(version, USERS.readRows(session), GROUPS.readRows(session));
  }

  static void write(StatelessSession session, AccountSnapshot before, AccountSnapshot after) {
    USERS.write(session, before.getUsers(), after.getUsers());
    GROUPS.write(session, before.getGroups(), after.getGroups());
    session
        .createNativeMutationQuery("update roster_version set version = :version")
        .setParameter("version", after.getVersion())
        .executeUpdate();
  }

  /** Returns the generation of the last deleted user that had {@code name}. */
  static Optional<Integer> findDeletedGeneration(StatelessSession session, String name) {
    return session
        .createNativeQuery("select generation from deleted_user where name = :name", Integer.class)
        .setParameter("name", name)
        .uniqueResultOptional();
  }

  static void recordDeletion(StatelessSession session, User user) {
    session
        .createNativeMutationQuery("delete from deleted_user where name = :name")
        .setParameter("name", user.name())
        .executeUpdate();
    session
        .createNativeMutationQuery("insert into deleted_user values (:name, :generation)")
        .setParameter("name", user.name())
        .setParameter("generation", user.generation())
        .executeUpdate();
  }

  /** Whether a current or a deleted user has {@code name}. */
  static boolean isUserName(StatelessSession session, String name) {
    String sql =
        """
        select name from user_account where name = :name
        union all select name from deleted_user where name = :name
        """;
    return !session
        .createNativeQuery(sql, String.class)
        .setParameter("name", name)
        .list()
        .isEmpty();
  }
}
