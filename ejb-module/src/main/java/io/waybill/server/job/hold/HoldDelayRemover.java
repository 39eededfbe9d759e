package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.wire.event.LedgerEvent.Details;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Removes the delay of a held job, which still waits for its dependencies or its batch. */
@ApplicationScoped
public class HoldDelayRemover {
  @Inject HoldRepository holdRepository;
  @Inject HoldReleaser holdReleaser;

  /** Returns false if the job is not held, and throws if its hold has no delay to remove. */
  public boolean removeDelay(JobId id, String operator) {
    Details details = Details.NONE.withLogLine("Run now by " + operator);
    var removed = new AtomicBoolean();
    // Any ledger event makes a hold stale, so the job is requeued, and the plugin holds it again.
    holdReleaser.releaseAll(
        () -> findDelayableHolds(id),
        job -> {
          removed.set(true);
          return holdReleaser
              .createTransitionsWithBody(job, details)
              .requeueJob(job.hold().attempt, 0);
        });
    return removed.get();
  }

  private List<HoldRow> findDelayableHolds(JobId id) {
    List<HoldRow> holds = holdRepository.findHold(id).stream().toList();
    if (holds.stream().allMatch(HoldDelayRemover::isDelayable)) {
      return holds;
    } else if (holdReleaser.joinJobs(holds).stream().anyMatch(HeldJob::isHeld)) {
      throw WaybillException.conflict(
          "Job %s cannot run now: it waits for a condition other than a due time", id);
    }
    return List.of();
  }

  private static boolean isDelayable(HoldRow hold) {
    return hold.kind.equals(HoldRow.KIND_AFTER) || hold.kind.equals(HoldRow.KIND_COLLECTED);
  }
}
