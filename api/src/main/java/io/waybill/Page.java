package io.waybill;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of results, and the cursor of the next page if there may be one. */
public record Page<T>(List<T> items, @Nullable String next) implements Serializable {}
