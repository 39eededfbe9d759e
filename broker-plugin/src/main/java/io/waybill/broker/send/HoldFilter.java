package io.waybill.broker.send;

import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Identifies the jobs that must be held outside their queue: for another job, or for a batch. */
public final class HoldFilter {
  // Empty until the application has started. The engine requeues any job that passes before then.
  private final Set<String> batchAddresses = ConcurrentHashMap.newKeySet();

  public void setCollecting(String address, boolean collects) {
    if (collects) {
      batchAddresses.add(address);
    } else {
      batchAddresses.remove(address);
    }
  }

  /** Returns the stage in which a job for {@code address} must be held, or null. */
  @Nullable Intake findHold(Inbound stage, JobMetadata job, String address) {
    if (stage != Inbound.RELEASED && HoldCondition.find(job) != null) {
      return new DependencyHold(address);
    }
    return isCollecting(address) && !job.headers().isBatch() ? new BatchHold(address) : null;
  }

  boolean isCollecting(String address) {
    return !batchAddresses.isEmpty() && batchAddresses.contains(Addresses.stripQueueName(address));
  }
}
