package io.waybill.internal.binding;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Supplies the items of one batch attempt, and collects their outcomes. */
public interface BatchItemSource {
  /** An item before its body is bound. Positions are positive and increasing. */
  record Entry(long position, JobId id, Map<String, Object> properties, Body body) {}

  /** The error of an item that the worker did not read. */
  String UNREAD_ITEM_ERROR = "The batch's worker returned without reading this item";

  /** Returns the number of items that were released. */
  int size();

  /** The next item, or null after the last. */
  @Nullable Entry nextEntry();

  /** Records an outcome, which takes effect only if the batch succeeds. */
  void recordOutcome(Outcome outcome);

  /** Called when the worker returns, having read the items up to {@code lastReadPosition}. */
  void finish(long lastReadPosition);
}
