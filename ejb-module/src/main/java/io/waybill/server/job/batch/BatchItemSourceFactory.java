package io.waybill.server.job.batch;

import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.WaybillException;
import io.waybill.internal.binding.BatchItemSource;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.job.hold.HeldJob;
import io.waybill.server.job.hold.HoldReleaser;
import io.waybill.server.job.hold.HoldRepository;
import io.waybill.server.job.hold.HoldRow;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Streams a batch's items from the history to its worker, a chunk at a time. */
@ApplicationScoped
public class BatchItemSourceFactory {
  @Inject BatchRepository batchRepository;
  @Inject HoldRepository holdRepository;
  @Inject HoldReleaser holdReleaser;
  @Inject BodyStore bodyStore;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject TimeSource clock;

  /** Starts an attempt, and clears the item outcomes of the previous attempt. */
  public BatchItemSource openItemSource(JobId id) {
    BatchRow batch =
        batchRepository
            .findBatch(id)
            .orElseThrow(() ->
                WaybillException.conflict(
                    "The items of batch %s have finished; retry them instead", id));
    batch.readUntil = 0;
    batchRepository.updateAndClearOutcomes(batch);
    return new StoredItemSource(batch);
  }

  private final class StoredItemSource implements BatchItemSource {
    private final BatchRow batch;
    private final Queue<HeldJob> chunk = new ArrayDeque<>();
    private final List<EncodedOutcome> unsavedOutcomes = new ArrayList<>();
    private long fetchedUntil;

    StoredItemSource(BatchRow batch) {
      this.batch = batch;
    }

    @Override
    public int size() {
      return batch.items;
    }

    @Override
    public @Nullable Entry nextEntry() {
      while (!chunk.isEmpty() || fetchChunk()) {
        HeldJob item = chunk.remove();
        if (item.isHeld() && !item.createTransitions().job().headers().hasExpired(clock)) {
          return new Entry(
              item.hold().getHeldAt(),
              item.row().getJobId(),
              item.row().getDecodedHeaders().getProperties(),
              bodyStore.readBody(item.row()));
        }
        recordOutcome(new Outcome.Expired(item.row().getJobId()));
      }
      return null;
    }

    private boolean fetchChunk() {
      List<HoldRow> members = holdRepository.findBatchMembers(batch.getJobId(), fetchedUntil);
      if (members.isEmpty()) {
        return false;
      }
      List<HeldJob> items = holdReleaser.joinJobs(members);
      if (items.size() < members.size()
          || !items.stream().allMatch(item -> item.hold().matchesRun(item.row()))) {
        ledgerBarrier.flushOrThrow(FlushScope.ofQueue(batch.queue));
        items = holdReleaser.joinJobs(members);
      }
      if (items.size() < members.size()) {
        throw WaybillException.unavailable(
            "%d items of batch %s are not in the history yet"
                .formatted(members.size() - items.size(), batch.id),
            null);
      }
      chunk.addAll(items);
      fetchedUntil = members.getLast().getHeldAt();
      return true;
    }

    @Override
    public void recordOutcome(Outcome outcome) {
      unsavedOutcomes.add(EncodedOutcome.of(outcome));
      if (unsavedOutcomes.size() >= HoldRepository.CHUNK_SIZE) {
        saveOutcomes();
      }
    }

    @Override
    public void finish(long readUntil) {
      batch.readUntil = readUntil;
      saveOutcomes();
    }

    private void saveOutcomes() {
      batchRepository.updateAndAddOutcomes(batch, unsavedOutcomes);
      unsavedOutcomes.clear();
    }
  }
}
