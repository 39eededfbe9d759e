package io.waybill.broker.disk;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.wire.command.BrokerMetrics.DiskStatus;
import java.io.File;
import java.lang.System.Logger.Level;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/**
 * Rejects new jobs while the broker's free disk space is below the reserve, which is kept for
 * finishing existing jobs. The broker's own limit would block senders with no error.
 */
public final class DiskSpaceMonitor {
  private static final System.Logger LOG = System.getLogger(DiskSpaceMonitor.class.getName());
  private static final long POLL_INTERVAL_MILLIS = 250;
  private static final long HARD_RESERVE_BYTES = 256 << 20;

  private final ActiveMQServer server;
  private volatile DiskStatus diskStatus = new DiskStatus(0, 0, null);

  // The monitor prevents two concurrent updates from logging the same change. Sends never take it.
  @GuardedBy("this")
  private String lastInvalidSetting = "";

  public DiskSpaceMonitor(ActiveMQServer server) {
    this.server = server;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the broker's pool.
  public void start() {
    updateDiskStatus();
    server
        .getScheduledPool()
        .scheduleWithFixedDelay(
            this::updateDiskStatus,
            POLL_INTERVAL_MILLIS,
            POLL_INTERVAL_MILLIS,
            TimeUnit.MILLISECONDS);
  }

  public DiskStatus getDiskStatus() {
    return diskStatus;
  }

  /** A job sent by a worker is part of finishing another job, and may use most of the reserve. */
  public void checkDiskSpace(boolean fromWorker) {
    DiskStatus currentStatus = diskStatus;
    String rejectionReason = currentStatus.rejectionReason();
    if (rejectionReason != null
        && !(fromWorker
            && currentStatus.freeBytes()
                > Math.min(HARD_RESERVE_BYTES, currentStatus.reserveBytes() / 4))) {
      throw WaybillException.unavailable(rejectionReason, null);
    }
  }

  private synchronized void updateDiskStatus() {
    Configuration configuration = server.getConfiguration();
    DiskStatus fullest =
        Stream.of(
                configuration.getJournalLocation(),
                configuration.getPagingLocation(),
                configuration.getLargeMessagesLocation())
            .filter(File::exists)
            .map(this::measureDisk)
            .min(Comparator.comparingLong(status -> status.freeBytes() - status.reserveBytes()))
            .orElse(diskStatus);
    if (fullest.rejectionReason() != null && diskStatus.rejectionReason() == null) {
      LOG.log(Level.WARNING, fullest.rejectionReason());
    } else if (fullest.rejectionReason() == null && diskStatus.rejectionReason() != null) {
      LOG.log(
          Level.WARNING,
          "Free space on the broker's disk is above the reserve; sends are accepted again");
    }
    diskStatus = fullest;
  }

  private synchronized DiskStatus measureDisk(File directory) {
    long freeBytes = directory.getUsableSpace();
    long reserveBytes = getReserveBytes(directory.getTotalSpace());
    return new DiskStatus(
        freeBytes,
        reserveBytes,
        freeBytes >= reserveBytes && !server.getPagingManager().isDiskFull()
            ? null
            : ("The broker's disk is nearly full: %d MiB are free, and %d MiB are kept in reserve."
                    + " Sends are rejected until disk space is freed; jobs still run.")
                .formatted(freeBytes >> 20, reserveBytes >> 20));
  }

  // The setting is read each time, since a server's system properties can change while it runs.
  @GuardedBy("this")
  private long getReserveBytes(long diskBytes) {
    String setting = System.getProperty(DiskReserve.PROPERTY, "");
    try {
      return DiskReserve.parseBytes(setting, diskBytes);
    } catch (WaybillException e) {
      if (!setting.equals(lastInvalidSetting)) {
        lastInvalidSetting = setting;
        LOG.log(Level.WARNING, e.getMessage() + ". The default applies.");
      }
      return DiskReserve.parseBytes("", diskBytes);
    }
  }
}
