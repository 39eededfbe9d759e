package io.waybill.server.security.account;

import io.waybill.engine.client.BrokerClient;
import io.waybill.internal.time.TimeSource;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.AccountSnapshotCodec;
import io.waybill.server.persistence.Database;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Synchronizes the account snapshot in memory and in the broker with the database.
 *
 * <p>This object's monitor prevents a reload from activating an older snapshot than a concurrent
 * change. Lock order: the locks of {@link ReplicatedCache}, this monitor, the version row.
 */
@ApplicationScoped
public class AccountSynchronizer implements PeriodicTask {

  // A broker that has lost its data receives the snapshot again within this interval.
  private static final long RESEND_INTERVAL_NANOS = 30_000_000_000L;

  private record SentSnapshot(long version, long sentAtNanos) {}

  @Inject Database database;
  @Inject BrokerClient brokerClient;
  @Inject Cluster cluster;
  @Inject TimeSource clock;

  private ReplicatedCache replicatedCache;
  private volatile SentSnapshot lastSent = new SentSnapshot(0, 0);

  @PostConstruct
  void initialize() {
    replicatedCache = cluster.createCache(PeerSubject.RELOAD_ACCOUNTS, this::reloadIfStale);
  }

  /** Activates the stored snapshot, after applying the configured {@code admin} credentials. */
  public void loadAccounts() {
    updateAccounts(new AdminBootstrap()::applyTo);
    replicatedCache.load();
  }

  /**
   * Applies {@code edit} to the latest snapshot, whichever node wrote it, and activates the result.
   */
  void updateAccounts(Consumer<AccountSnapshotBuilder> edit) {
    replicatedCache.runUpdate(() -> storeChange(edit));
    try {
      sendToBroker();
    } catch (RuntimeException e) {
      System.getLogger(AccountSynchronizer.class.getName())
          .log(
              Level.WARNING,
              "Cannot send account snapshot %d to the broker; the send will be retried: %s"
                  .formatted(AccountSnapshot.getCurrent().getVersion(), e.getMessage()));
    }
  }

  private synchronized void storeChange(Consumer<AccountSnapshotBuilder> edit) {
    AccountSnapshot changed =
        database.callInTransaction(session -> {
          AccountSnapshot before =
              AccountRepository.lockSnapshot(session, AccountSnapshot.getCurrent());
          var snapshotBuilder = new AccountSnapshotBuilder(before);
          edit.accept(snapshotBuilder);
          // At least the current time, so that a restored database has a newer version than the
          // broker's copy.
          long version = Math.max(before.getVersion() + 1, clock.millis());
          AccountSnapshot after =
              UserLifecycle.applyChanges(session, before, snapshotBuilder.build(version));
          AccountRepository.write(session, before, after);
          return after;
        });
    AccountSnapshot.CURRENT.set(changed);
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    // In a cluster, CacheRefreshTask also reloads the accounts.
    return TaskSchedule.onEveryNode("synchronize-accounts", Duration.ofSeconds(1))
        .withIdlePeriod(Duration.ofNanos(RESEND_INTERVAL_NANOS));
  }

  @Override
  public void runTask() {
    try {
      reloadIfStale();
    } finally {
      sendToBroker();
    }
  }

  private void reloadIfStale() {
    if (database.read(AccountRepository::readVersion)
        != AccountSnapshot.getCurrent().getVersion()) {
      reloadAccounts();
    }
  }

  private synchronized void reloadAccounts() {
    AccountSnapshot.CURRENT.set(
        database.callInTransaction(
            session -> AccountRepository.lockSnapshot(session, AccountSnapshot.getCurrent())));
  }

  // Needs no lock: the broker ignores a snapshot that is not newer than its own.
  private void sendToBroker() {
    SentSnapshot previous = lastSent;
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    if (snapshot.getVersion() != previous.version()
        || clock.nanoTime() - previous.sentAtNanos() > RESEND_INTERVAL_NANOS) {
      brokerClient.executeCommand(
          new BrokerCommand.ApplyAccountSnapshot(AccountSnapshotCodec.encode(snapshot)));
      lastSent = new SentSnapshot(snapshot.getVersion(), clock.nanoTime());
    }
  }
}
