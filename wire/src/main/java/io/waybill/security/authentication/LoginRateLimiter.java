package io.waybill.security.authentication;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Rate limits password attempts by source address, so that an attacker cannot lock out a user at
 * another address. A correct password is delayed like a wrong one; otherwise the delay would reveal
 * which it is.
 */
final class LoginRateLimiter {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final int BURST_PER_USER = 10;
  private static final int BURST_PER_ADDRESS = 100;
  private static final int RATE_PER_ADDRESS = 5;
  private static final long MAX_WAIT_NANOS = 5 * NANOS_PER_SECOND;
  private static final int MAX_WAITERS = 32;
  private static final int MAX_FAILED_FINGERPRINTS = 4;
  private static final int PRUNE_THRESHOLD = 10_000;

  /**
   * One login attempt.
   *
   * @param fingerprint equal for two attempts only if they must have the same outcome
   * @param isKnownCorrect whether the password was verified before; fast
   * @param isCorrect whether the password is correct; slow
   */
  record LoginAttempt(
      String user,
      LoginSource source,
      String fingerprint,
      BooleanSupplier isKnownCorrect,
      BooleanSupplier isCorrect) {}

  private record Key(String user, String address) {}

  /**
   * The lock serializes the attempts of one user and address, so that parallel guesses cannot
   * bypass the delay. It guards {@code failedFingerprints}, and is acquired before any bucket's
   * monitor.
   */
  private record FailureState(
      ReentrantLock lock, TokenBucket bucket, Deque<String> failedFingerprints) {}

  private final LongSupplier clock;
  private final Map<Key, FailureState> byUser = new ConcurrentHashMap<>();
  private final Map<String, TokenBucket> byAddress = new ConcurrentHashMap<>();

  LoginRateLimiter(LongSupplier nanoClock) {
    clock = nanoClock;
  }

  boolean checkAttempt(LoginAttempt attempt) throws LoginThrottledException {
    var key = new Key(attempt.user(), attempt.source().address());
    if (!byUser.containsKey(key) && attempt.isKnownCorrect().getAsBoolean()) {
      return true;
    }
    pruneIdleEntries();
    FailureState failureState =
        byUser.computeIfAbsent(
            key,
            _ ->
                new FailureState(
                    new ReentrantLock(true),
                    new TokenBucket(BURST_PER_USER, NANOS_PER_SECOND, clock.getAsLong()),
                    new ArrayDeque<>()));
    ReentrantLock lock = failureState.lock();
    boolean exhausted = failureState.bucket().getDelay(clock.getAsLong()) > 0;
    try {
      if ((exhausted && (!attempt.source().mayBlock() || lock.getQueueLength() >= MAX_WAITERS))
          || !lock.tryLock(MAX_WAIT_NANOS, NANOSECONDS)) {
        throw new LoginThrottledException();
      }
      try {
        return checkUnderLock(attempt, failureState);
      } finally {
        if (failureState.failedFingerprints().isEmpty() && !lock.hasQueuedThreads()) {
          byUser.remove(key, failureState);
        }
        lock.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LoginThrottledException();
    }
  }

  private boolean checkUnderLock(LoginAttempt attempt, FailureState failureState)
      throws LoginThrottledException, InterruptedException {
    // A client that keeps retrying an old password makes no new guess, and must not delay others.
    if (failureState.failedFingerprints().contains(attempt.fingerprint())) {
      return false;
    }
    NANOSECONDS.sleep(failureState.bucket().getDelay(clock.getAsLong()));
    if (attempt.isKnownCorrect().getAsBoolean()) {
      return true;
    }
    // From here on, even a throttled response reveals that this is not the cached password, so the
    // attempt counts.
    failureState.bucket().reserveToken(clock.getAsLong(), MAX_WAIT_NANOS);
    boolean isCorrect;
    try {
      isCorrect = verifyWithAddressLimit(attempt);
    } catch (LoginThrottledException e) {
      recordFailure(failureState, "");
      throw e;
    }
    if (isCorrect) {
      failureState.bucket().refundToken();
    } else {
      recordFailure(failureState, attempt.fingerprint());
    }
    return isCorrect;
  }

  private boolean verifyWithAddressLimit(LoginAttempt attempt)
      throws LoginThrottledException, InterruptedException {
    long now = clock.getAsLong();
    LoginSource source = attempt.source();
    TokenBucket address =
        byAddress.computeIfAbsent(
            source.address(),
            _ -> new TokenBucket(BURST_PER_ADDRESS, NANOS_PER_SECOND / RATE_PER_ADDRESS, now));
    long delay = address.reserveToken(now, source.mayBlock() ? NANOS_PER_SECOND : 0);
    if (delay < 0) {
      throw new LoginThrottledException();
    }
    NANOSECONDS.sleep(delay);
    boolean isCorrect = attempt.isCorrect().getAsBoolean();
    if (isCorrect) {
      address.refundToken();
    } else {
      // Do not log the user name: users sometimes enter their password there by mistake.
      System.getLogger(LoginRateLimiter.class.getName())
          .log(Level.INFO, "A wrong login came from " + source.address());
    }
    return isCorrect;
  }

  private static void recordFailure(FailureState failureState, String fingerprint) {
    failureState.failedFingerprints().addFirst(fingerprint);
    if (failureState.failedFingerprints().size() > MAX_FAILED_FINGERPRINTS) {
      failureState.failedFingerprints().removeLast();
    }
  }

  private void pruneIdleEntries() {
    if (byUser.size() + byAddress.size() > PRUNE_THRESHOLD) {
      long now = clock.getAsLong();
      byUser.values().removeIf(it -> it.bucket().isFull(now) && !it.lock().isLocked());
      byAddress.values().removeIf(bucket -> bucket.isFull(now));
    }
  }
}
