package io.waybill.server.security.account;

import io.waybill.WaybillException;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import io.waybill.security.authentication.ExternalIdentityProvider;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.RealmUnavailableException;
import org.wildfly.security.auth.server.SecurityDomain;
import org.wildfly.security.auth.server.SecurityIdentity;
import org.wildfly.security.auth.server.ServerAuthenticationContext;
import org.wildfly.security.evidence.PasswordGuessEvidence;

/**
 * Delegates password checks to an existing Elytron domain, and imports its users' roles as groups.
 */
@ApplicationScoped
public class ElytronIdentityProvider implements ExternalIdentityProvider, PeriodicTask {
  @Inject AccountSynchronizer accountSynchronizer;

  private final Set<String> activeUsers = ConcurrentHashMap.newKeySet();
  private volatile @Nullable SecurityDomain domain;

  /** Activates the domain named by {@code waybill.elytron-domain}, if that property is set. */
  public AutoCloseable start() {
    String name = System.getProperty("waybill.elytron-domain", "").strip();
    if (!name.isEmpty()) {
      domain = SecurityDomains.getDomain(name);
      if (SecurityDomains.WAYBILL_DOMAIN.equals(domain)) {
        throw new IllegalStateException(
            "waybill.elytron-domain=%s is Waybill's own domain; set another domain, or unset it"
                .formatted(name));
      }
      INSTANCE.set(this);
    }
    return () -> INSTANCE.set(NONE);
  }

  @Override
  public boolean authenticate(String user, String password) {
    SecurityDomain externalDomain = domain;
    if (externalDomain == null || !AccountValidator.isValidName(user)) {
      return false;
    }
    try {
      storeUser(
          user,
          externalDomain.authenticate(user, new PasswordGuessEvidence(password.toCharArray())));
      return true;
    } catch (SecurityException _) {
      return false;
    } catch (RealmUnavailableException | WaybillException e) {
      System.getLogger(ElytronIdentityProvider.class.getName())
          .log(Level.WARNING, "Cannot authenticate or store an external user: " + e.getMessage());
      return false;
    }
  }

  @Override
  public void markActive(String user) {
    activeUsers.add(user);
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("refresh-external-users", Duration.ofSeconds(3));
  }

  @Override
  public void runTask() {
    SecurityDomain externalDomain = domain;
    if (externalDomain == null) {
      return;
    }
    var recentlyActive = new HashSet<>(activeUsers);
    activeUsers.removeAll(recentlyActive);
    for (User user : AccountSnapshot.getCurrent().getUsers()) {
      // A token may be in use on a broker in another process.
      if (user.outside() && (recentlyActive.contains(user.name()) || !user.tokens().isEmpty())) {
        refreshUser(externalDomain, user);
      }
    }
  }

  private void refreshUser(SecurityDomain externalDomain, User user) {
    try (ServerAuthenticationContext authenticationContext =
        externalDomain.createNewAuthenticationContext()) {
      authenticationContext.setAuthenticationName(user.name());
      if (authenticationContext.exists() && authenticationContext.authorize()) {
        storeUser(user.name(), authenticationContext.getAuthorizedIdentity());
      } else if (!user.disabled()) {
        accountSynchronizer.updateAccounts(builder -> builder.removeUser(user.name()));
      }
    } catch (RealmUnavailableException e) {
      throw WaybillException.unavailable(
          "Cannot refresh user %s: the Elytron realm is unavailable: %s"
              .formatted(user.name(), e.getMessage()),
          e);
    }
  }

  private void storeUser(String name, SecurityIdentity identity) {
    List<String> groups =
        StreamSupport.stream(identity.getRoles().spliterator(), false)
            .map(AccountNames::normalizeName)
            .filter(AccountValidator::isValidName)
            .distinct()
            .sorted()
            .toList();
    User cachedUser = AccountSnapshot.getCurrent().findUser(name);
    if (cachedUser == null || !cachedUser.groups().equals(groups)) {
      accountSynchronizer.updateAccounts(builder -> {
        User storedUser = builder.findUser(name);
        if (storedUser == null || storedUser.outside()) {
          builder.put(
              (storedUser == null ? User.ofName(name).withExternal(true) : storedUser)
                  .withGroups(groups));
        }
      });
    }
  }
}
