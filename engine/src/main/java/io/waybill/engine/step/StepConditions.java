package io.waybill.engine.step;

import io.waybill.JobId;
import io.waybill.StepRecord;
import io.waybill.internal.text.Names;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.JobIdGenerator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The hold conditions of steps. */
public final class StepConditions {
  private StepConditions() {}

  /** Returns null for a sleep, which is a snooze and needs no hold. */
  public static HoldCondition.@Nullable Await findCondition(JobId id, StepRecord step) {
    return switch (step.kind()) {
      case SIGNAL ->
          new HoldCondition.Signal(
              toSignalKey(id, step.name()),
              Objects.requireNonNull(step.dueAt()).toEpochMilli() + 1);
      case JOB -> new HoldCondition.Completion(List.of(Objects.requireNonNull(step.job())), 0);
      case RUN, SLEEP, HANDLER -> null;
    };
  }

  /** The key under which a hold watches the signal {@code name} of a job. */
  public static UUID toSignalKey(JobId id, String name) {
    return JobIdGenerator.hash(id + " signal " + Names.toKey(name));
  }
}
