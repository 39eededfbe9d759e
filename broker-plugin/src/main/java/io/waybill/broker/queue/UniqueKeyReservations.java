package io.waybill.broker.queue;

import io.waybill.JobId;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import org.apache.activemq.artemis.api.core.Message;

/**
 * Gives the concurrent sends of a free unique key one job id, which their callers get before the
 * commit. No id is used for two jobs.
 */
final class UniqueKeyReservations {
  private static final int MAX_ENTRIES = 20_000;

  private final LinkedHashMap<String, JobId> reservedIds = new LinkedHashMap<>();
  private final LinkedHashSet<JobId> usedIds = new LinkedHashSet<>();

  /** Returns the id that an uncommitted send has reserved for the key, or else {@code newId}. */
  JobId reserveJobId(String uniqueKey, JobId newId) {
    JobId id = reservedIds.computeIfAbsent(uniqueKey, _ -> newId);
    if (reservedIds.size() > MAX_ENTRIES) {
      reservedIds.pollFirstEntry();
    }
    return id;
  }

  /** Returns the id of the job that {@code send} creates for a free key. */
  JobId takeJobId(String uniqueKey, Message send) {
    JobId reservedId = reservedIds.remove(uniqueKey);
    if (reservedId != null) {
      usedIds.add(reservedId);
      if (usedIds.size() > MAX_ENTRIES) {
        usedIds.removeFirst();
      }
      return reservedId;
    }
    // The job whose id the sender got may have started before this send committed.
    JobId id = JobId.parse(send.getStringProperty(InternalProperties.ID));
    return send.containsProperty(InternalProperties.SHARED_ID) || usedIds.contains(id)
        ? JobIdGenerator.nextId()
        : id;
  }
}
