package io.waybill.server.security.account;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.security.authentication.Authentication;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Interrupts a long poll or stream whose authentication is no longer valid. */
@ApplicationScoped
public class RevokedCallInterrupter implements PeriodicTask {
  // Short calls may complete within this grace period.
  private static final long GRACE_NANOS = 2_000_000_000L;
  private static final Set<ActiveCall> ACTIVE_CALLS = ConcurrentHashMap.newKeySet();

  /** Registers the current thread's call until it is closed. */
  public static final class ActiveCall implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private final long startedAt = System.nanoTime();
    private final Authentication authentication;

    // The monitor prevents an interrupt from reaching the thread after its call has ended.
    @GuardedBy("this")
    private boolean interrupted;

    ActiveCall(Authentication authentication) {
      this.authentication = authentication;
      ACTIVE_CALLS.add(this);
    }

    private synchronized void interrupt() {
      if (!interrupted && ACTIVE_CALLS.contains(this)) {
        interrupted = true;
        thread.interrupt();
      }
    }

    @Override
    public synchronized void close() {
      ACTIVE_CALLS.remove(this);
      if (interrupted) {
        Thread.interrupted();
      }
    }
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("interrupt-revoked-calls", TaskSchedule.SHORT_PERIOD);
  }

  @Override
  public void runTask() {
    for (ActiveCall call : ACTIVE_CALLS) {
      if (System.nanoTime() - call.startedAt > GRACE_NANOS && !call.authentication.isValid()) {
        call.interrupt();
      }
    }
  }
}
