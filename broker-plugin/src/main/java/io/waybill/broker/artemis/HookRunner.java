package io.waybill.broker.artemis;

import java.lang.System.Logger.Level;

/** Isolates the broker's own work from failures in hooks that only observe it. */
public final class HookRunner {
  public interface Action {
    void run() throws Exception;
  }

  private HookRunner() {}

  /** An exception would abort the delivery, close or rollback that called the hook. */
  public static void runIsolated(String hookName, Action action) {
    try {
      action.run();
    } catch (Exception e) {
      System.getLogger(HookRunner.class.getName())
          .log(Level.WARNING, "Broker plugin hook %s failed".formatted(hookName), e);
    }
  }
}
