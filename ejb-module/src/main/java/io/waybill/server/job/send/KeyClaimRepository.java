package io.waybill.server.job.send;

import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores which message has claimed each idempotency key. A keyed job's id is its key's digest. */
@ApplicationScoped
public class KeyClaimRepository {
  /**
   * A claim stores its message id, so a message that is redelivered after a crash wins again.
   *
   * @param expiresAt when the claim is deleted if it has no job; null for a claim that has one
   */
  record Claim(UUID jobId, long messageId, @Nullable Instant expiresAt) {}

  @Inject Database database;

  /**
   * Inserts the first of {@code claims} for each unclaimed key, and returns the claiming message id
   * of each of {@code jobIds} that then has one. {@code jobIds} must include those of the claims.
   */
  Map<UUID, Long> claimKeys(List<UUID> jobIds, List<Claim> claims) {
    return database.callInTransaction(session -> {
      Map<UUID, Long> claimingMessageIds = new HashMap<>();
      session
          .createNativeQuery(
              "select job_id, message_id from key_claim where job_id = any(:ids)", Object[].class)
          .addScalar("job_id", UUID.class)
          .addScalar("message_id", Long.class)
          .setParameter("ids", jobIds.toArray(UUID[]::new))
          .setTupleTransformer((row, _) -> new Claim((UUID) row[0], (Long) row[1], null))
          .list()
          .forEach(claim -> claimingMessageIds.put(claim.jobId(), claim.messageId()));
      List<@Nullable Object[]> newRows = new ArrayList<>();
      for (Claim claim : claims) {
        if (claimingMessageIds.putIfAbsent(claim.jobId(), claim.messageId()) == null) {
          newRows.add(toColumnValues(claim));
        }
      }
      BatchSql.insert(session, "key_claim", "job_id,message_id,lapses_at", newRows);
      return claimingMessageIds;
    });
  }

  private static @Nullable Object[] toColumnValues(Claim claim) {
    Instant expiresAt = claim.expiresAt();
    return new @Nullable Object[] {
      claim.jobId(), claim.messageId(), expiresAt == null ? null : HybridClock.toMicros(expiresAt)
    };
  }
}
