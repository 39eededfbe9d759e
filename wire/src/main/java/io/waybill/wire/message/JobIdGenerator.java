package io.waybill.wire.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.JobId;
import io.waybill.internal.text.Names;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Generates job ids. */
public final class JobIdGenerator {
  /** The UUID version of the ids from {@link #ofKey}. */
  public static final int KEYED_ID_VERSION = 3;

  private static final String SHARED_SCOPE_USER = "admin";
  private static final AtomicLong LAST_TICK = new AtomicLong();

  private JobIdGenerator() {}

  /**
   * Generates a version 7 UUID (RFC 9562). Its counter keeps ids monotonic, which keeps index
   * writes cheap.
   */
  public static JobId nextId() {
    long tick =
        LAST_TICK.accumulateAndGet(
            System.currentTimeMillis() << 12, (last, now) -> Math.max(last + 1, now));
    long high = (tick >>> 12 << 16) | 0x7000 | (tick & 0xfff);
    return new JobId(
        new UUID(high, (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE));
  }

  /** The id that all sends of one idempotency key to one address share. */
  public static JobId ofKey(String address, String key) {
    return new JobId(hash(Names.toKey(address) + "\n" + key.strip()));
  }

  /**
   * Like {@link #ofKey}, but scoped to one user, so that users' keys cannot collide. The user
   * {@code admin} shares the applications' scope, in which its existing jobs are stored.
   */
  public static JobId ofUserKey(String userName, String address, String key) {
    return ofKey(userName.equals(SHARED_SCOPE_USER) ? address : address + " " + userName, key);
  }

  /** Scopes a unique key as {@link #ofUserKey} does. An application passes null for the user. */
  public static String scopeUniqueKey(@Nullable String userName, String key) {
    return (userName == null || userName.equals(SHARED_SCOPE_USER) ? "" : userName) + "\n" + key;
  }

  /** Derives the id of a subscription's job. It sorts next to the publication's id. */
  public static JobId ofSubscriptionJob(JobId publication, String subscription) {
    UUID id = publication.uuid();
    long mask = hash(subscription).getLeastSignificantBits() >>> 2;
    return new JobId(new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() ^ mask));
  }

  /** A stable 128-bit digest. */
  public static UUID hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
  }
}
