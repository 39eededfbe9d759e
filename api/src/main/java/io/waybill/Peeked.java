package io.waybill;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A job that was read without being consumed; its body is null if only headers were requested. */
public record Peeked(JobRecord job, @Nullable Body body) implements Serializable {}
