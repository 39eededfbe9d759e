package io.waybill.server.job.hold;

import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.wire.message.HoldCondition;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Decides {@link HoldCondition.Signal}. Whatever stores a signal also passes its key to {@link
 * HoldWakeups#insertWakeups}.
 */
public interface SignalLookup {
  /** Returns those of {@code keys} whose signal is stored. Called after a ledger flush. */
  Set<UUID> findStoredKeys(List<UUID> keys);
}
