package io.waybill.test;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.internal.binding.BatchItemSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Supplies a batch's items from memory. */
final class InMemoryBatchItemSource implements BatchItemSource {
  private final List<SentJob> items;
  private final Map<JobId, Outcome> outcomes = new HashMap<>();
  private int nextIndex;
  private long lastReadPosition;

  InMemoryBatchItemSource(List<SentJob> items) {
    this.items = items;
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public @Nullable Entry nextEntry() {
    while (nextIndex < items.size()) {
      SentJob item = items.get(nextIndex++);
      if (item.isPending()) {
        return new Entry(nextIndex, item.id(), item.job().properties(), item.job().body());
      }
    }
    return null;
  }

  @Override
  public void recordOutcome(Outcome outcome) {
    outcomes.put(outcome.id(), outcome);
  }

  @Override
  public void finish(long lastReadPosition) {
    this.lastReadPosition = lastReadPosition;
  }

  /** Finishes the items of a batch that has succeeded. */
  void finishItems() {
    for (int i = 0; i < items.size(); i++) {
      SentJob item = items.get(i);
      Outcome defaultOutcome =
          i < lastReadPosition
              ? new Outcome.Succeeded(item.id(), Body.NONE, false)
              : new Outcome.Failed(item.id(), UNREAD_ITEM_ERROR);
      if (item.isPending()) {
        item.finishWith(outcomes.getOrDefault(item.id(), defaultOutcome));
      }
    }
  }
}
