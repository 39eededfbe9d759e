package io.waybill.server.runtime.startup;

import io.waybill.server.persistence.Database;
import io.waybill.wire.message.JobMetadata;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Records the starts of jobs on queues with {@code neverRepeat=true}. */
@ApplicationScoped
class StartClaimRepository {
  private static final String INSERT_IF_ABSENT =
      """
      insert into start_claim select :job, :message
      where not exists (select 1 from start_claim where job_id = :job and message_id = :message)
      """;

  @Inject Database database;

  /** Returns false if the job's message has been started before. */
  boolean claimStart(JobMetadata job, long messageId) {
    return database.callInTransaction(session ->
        session
                .createNativeMutationQuery(INSERT_IF_ABSENT)
                .setParameter("job", job.id().uuid())
                .setParameter("message", messageId)
                .executeUpdate()
            == 1);
  }
}
