package io.waybill.broker.security;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.AccountSnapshotCodec;
import io.waybill.security.authentication.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.security.impl.SecurityStoreImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.jspecify.annotations.Nullable;

/**
 * Installs Waybill's security manager in a broker, and keeps a copy of the account snapshot on disk
 * so that clients can log in right after a restart.
 */
public final class BrokerSecurityInstaller {
  private final Path snapshotFile;
  private final DeletedUserQueues deletedUserQueues;

  // The monitor prevents an older snapshot from overwriting a newer one on disk. It is taken
  // before the broker's own locks.
  @GuardedBy("this")
  private AccountSnapshot storedSnapshot = new AccountSnapshot(0, List.of(), List.of());

  /** Call before the acceptors open. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the broker's pool.
  public BrokerSecurityInstaller(ActiveMQServer server) {
    snapshotFile =
        server.getConfiguration().getBindingsLocation().toPath().resolve("waybill-roster");
    deletedUserQueues = new DeletedUserQueues(server);
    try {
      if (Files.exists(snapshotFile)) {
        storedSnapshot = AccountSnapshotCodec.decode(Files.readAllBytes(snapshotFile));
        activateIfNewer(storedSnapshot);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var connections = new AuthenticatedConnections();
    // WildFly has no setting for a security manager, and Artemis builds its store before plugins.
    setSecurityStoreField(
        server,
        "securityManager",
        new AccountSecurityManager(
            server.getSecurityManager(), connections, new BrokerAuthorizer(server)));
    // This cache would accept a revoked login, and let a correct guess bypass the rate limiter.
    setSecurityStoreField(server, "authenticationCache", null);
    server
        .getScheduledPool()
        .scheduleWithFixedDelay(connections::closeRevokedConnections, 1, 1, TimeUnit.SECONDS);
  }

  /** Activates an encoded snapshot, unless a newer one is active. */
  public synchronized void applySnapshot(byte[] encoded) throws IOException {
    AccountSnapshot snapshot = AccountSnapshotCodec.decode(encoded);
    if (snapshot.getVersion() > storedSnapshot.getVersion()) {
      try {
        deletedUserQueues.revokeOwnership(storedSnapshot, snapshot);
      } finally {
        activateIfNewer(snapshot);
      }
      PrivateFiles.writeAtomically(snapshotFile, encoded);
      storedSnapshot = snapshot;
    }
  }

  private static void activateIfNewer(AccountSnapshot snapshot) {
    AccountSnapshot.CURRENT.updateAndGet(
        current -> snapshot.getVersion() > current.getVersion() ? snapshot : current);
  }

  private static void setSecurityStoreField(
      ActiveMQServer server, String name, @Nullable Object value) {
    try {
      Field field = SecurityStoreImpl.class.getDeclaredField(name);
      field.setAccessible(true);
      field.set(server.getSecurityStore(), value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: field SecurityStoreImpl.%s is not accessible"
              .formatted(name),
          e);
    }
  }
}
