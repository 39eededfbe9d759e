package io.waybill.engine.transition;

import io.waybill.QueueSettings;
import org.jspecify.annotations.Nullable;

/** A queue's configured state; {@code pauseReason} is null unless it is paused. */
public record QueueDefinition(String name, QueueSettings settings, @Nullable String pauseReason) {}
