package io.waybill;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that a batch queue released together, as the parameter of an {@link Action} method. They
 * are read lazily from the history, so the batch can be iterated only once.
 *
 * <p>The items finish when the method returns: an item that was read succeeds unless {@link
 * Item#fail} was called, and an item that was not read fails. If the method throws, no item
 * finishes, and the next attempt receives them all again.
 *
 * @param <T> the type that each body is converted to; an item that cannot be converted fails, and
 *     the iterator skips it
 */
public interface Batch<T> extends Iterable<Batch.Item<T>> {
  /** The id of the job that represents the batch. */
  JobId id();

  /** The number of items that were released. */
  int size();

  /** One job of a batch. Its outcome can be set at most once. */
  interface Item<T> {
    /** The id that was returned to its sender. */
    JobId id();

    /** The body. */
    T body();

    /** The sender's own properties. */
    Map<String, Object> properties();

    /** Sets the item's result and reply, of up to {@link Limits#ITEM_RESULT_BYTES}. */
    void succeed(@Nullable Object result);

    /** Fails the item without a retry. Other items are not affected. */
    void fail(String reason);
  }
}
