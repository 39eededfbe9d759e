package io.waybill.server.history.ledger;

/**
 * A scope in which only the first {@link LedgerBarrier#flushBestEffort} flushes. For read-only work
 * with several queries, such as rendering a page.
 */
public final class FlushOnceScope {
  private static final ScopedValue<FlushOnceScope> CURRENT_SCOPE = ScopedValue.newInstance();

  private boolean flushAttempted;

  private FlushOnceScope() {}

  /** The work that runs in a scope. */
  @FunctionalInterface
  public interface Action<X extends Exception> {
    void run() throws X;
  }

  public static <X extends Exception> void runInScope(Action<X> action) throws X {
    ScopedValue.where(CURRENT_SCOPE, new FlushOnceScope())
        .call(() -> {
          action.run();
          return true;
        });
  }

  /** Returns true outside a scope, and for the first call within one. */
  static boolean claimFlush() {
    if (!CURRENT_SCOPE.isBound()) {
      return true;
    }
    FlushOnceScope scope = CURRENT_SCOPE.get();
    boolean isFirstCall = !scope.flushAttempted;
    scope.flushAttempted = true;
    return isFirstCall;
  }
}
