package io.waybill.internal.binding;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.Batch;
import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.Outcome;
import io.waybill.WaybillException;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Presents a {@link BatchItemSource} to a worker as a {@link Batch}. Item outcomes may be set on
 * any thread.
 */
final class DeserializingBatch implements Batch<Object> {
  private final JobId id;
  private final BatchItemSource itemSource;
  private final Function<Body, Object> binder;

  // The monitor serializes calls to itemSource, and prevents a second outcome for an item. It is
  // acquired before any lock of itemSource.
  @GuardedBy("this")
  private boolean iterated;

  @GuardedBy("this")
  private boolean finished;

  @GuardedBy("this")
  private @Nullable BoundItem nextItem;

  @GuardedBy("this")
  private long lastReadPosition;

  DeserializingBatch(JobId id, BatchItemSource itemSource, Function<Body, Object> binder) {
    this.id = id;
    this.itemSource = itemSource;
    this.binder = binder;
  }

  @Override
  public JobId id() {
    return id;
  }

  @Override
  public int size() {
    return itemSource.size();
  }

  @Override
  public synchronized Iterator<Item<Object>> iterator() {
    if (iterated) {
      throw new IllegalStateException("A batch can be iterated only once in an attempt");
    }
    iterated = true;
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return peekItem() != null;
      }

      @Override
      public Item<Object> next() {
        return takeItem();
      }
    };
  }

  synchronized void finish() {
    finished = true;
    itemSource.finish(lastReadPosition);
  }

  private synchronized @Nullable BoundItem peekItem() {
    while (nextItem == null) {
      BatchItemSource.Entry entry = itemSource.nextEntry();
      if (entry == null) {
        return null;
      }
      try {
        nextItem = new BoundItem(entry, binder.apply(entry.body()));
      } catch (WaybillException e) {
        var failure = Failure.of(BodyBindingException.TYPE, String.valueOf(e.getMessage()));
        itemSource.recordOutcome(new Outcome.Failed(entry.id(), failure.summary()));
      }
    }
    return nextItem;
  }

  private synchronized BoundItem takeItem() {
    BoundItem item = peekItem();
    if (item == null) {
      throw new NoSuchElementException("The batch has no more items");
    }
    nextItem = null;
    lastReadPosition = item.entry.position();
    return item;
  }

  private final class BoundItem implements Item<Object> {
    private final BatchItemSource.Entry entry;
    private final Object body;

    @GuardedBy("DeserializingBatch.this")
    private boolean hasOutcome;

    BoundItem(BatchItemSource.Entry entry, Object body) {
      this.entry = entry;
      this.body = body;
    }

    @Override
    public JobId id() {
      return entry.id();
    }

    @Override
    public Object body() {
      return body;
    }

    @Override
    public Map<String, Object> properties() {
      return entry.properties();
    }

    @Override
    public void succeed(@Nullable Object result) {
      Body resultBody;
      try {
        resultBody = Body.of(result);
      } catch (WaybillException e) {
        fail(ResultConversion.describeError(e));
        return;
      }
      if (resultBody.size() > Limits.ITEM_RESULT_BYTES) {
        // Throwing would make the worker process every other item again.
        fail(
            "The result is larger than the limit of %d KiB"
                .formatted(Limits.ITEM_RESULT_BYTES >> 10));
      } else {
        recordOutcome(new Outcome.Succeeded(id(), resultBody, false));
      }
    }

    @Override
    public void fail(String reason) {
      recordOutcome(new Outcome.Failed(id(), reason));
    }

    private void recordOutcome(Outcome outcome) {
      synchronized (DeserializingBatch.this) {
        if (hasOutcome || finished) {
          throw new IllegalStateException("Item " + id() + " has its outcome already");
        }
        hasOutcome = true;
        itemSource.recordOutcome(outcome);
      }
    }
  }
}
