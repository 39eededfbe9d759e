package io.waybill.security.authentication;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Authenticates users against an external Elytron domain. */
public interface ExternalIdentityProvider {
  ExternalIdentityProvider NONE =
      new ExternalIdentityProvider() {
        @Override
        public boolean authenticate(String user, String password) {
          return false;
        }

        @Override
        public void markActive(String user) {}
      };

  /** Set by the EAR when an external domain is configured. */
  AtomicReference<ExternalIdentityProvider> INSTANCE = new AtomicReference<>(NONE);

  static ExternalIdentityProvider getCurrent() {
    return Objects.requireNonNull(INSTANCE.get());
  }

  /**
   * Whether the domain accepts the password. If so, the user is in the account snapshot on return.
   */
  boolean authenticate(String user, String password);

  /** Marks the user as active, so that its roles are refreshed. */
  void markActive(String user);
}
