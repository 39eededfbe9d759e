package io.waybill.server.history.wakeup;

import io.waybill.server.persistence.BatchSql;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reports the changes that may end a hold, so that no task has to scan the holds. */
@ApplicationScoped
public class HoldWakeups {
  private volatile Runnable listener = () -> {};

  /**
   * Has the holds evaluated that wait for one of {@code ids}, which are jobs, job groups or signal
   * keys. Call it in the transaction that stores the change.
   */
  public static void insertWakeups(StatelessSession session, Collection<UUID> ids) {
    long now = HybridClock.nextTimestamp();
    BatchSql.insert(
        session,
        "hold_wakeup",
        "created_at,dependency_id",
        ids.stream().distinct().map(id -> new @Nullable Object[] {now, id}).toList());
  }

  /** Call after a commit of wakeups or new holds. Otherwise a periodic task finds them later. */
  public void notifyListener() {
    listener.run();
  }

  /** {@code listener} must not block. */
  public void setListener(Runnable listener) {
    this.listener = listener;
  }
}
