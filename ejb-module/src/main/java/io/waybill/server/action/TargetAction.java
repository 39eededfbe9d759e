package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.message.JobMetadata;

/**
 * The action {@code http}, {@code mail} or {@code forward}: delivers a job to the target that it
 * names.
 */
final class TargetAction extends ActionHandler {
  private static final long DEPLOYMENT_GRACE_NANOS = 15_000_000_000L;

  private final TimeSource clock;
  private final long startedAtNanos;
  private final TargetType type;
  private final TargetRegistry targetRegistry;

  TargetAction(TargetType type, TargetRegistry targetRegistry, TimeSource clock) {
    super(type.getAction(), "*", "built in");
    this.clock = clock;
    this.startedAtNanos = clock.nanoTime();
    this.type = type;
    this.targetRegistry = targetRegistry;
  }

  @Override
  public boolean isOverriddenByCatchAll() {
    return true;
  }

  @Override
  public Body handleJob(JobMetadata job, Body body, Attempt attempt) throws Exception {
    String name = job.headers().getText(Property.TARGET);
    if (name == null || name.isBlank()) {
      String errorMessage =
          "The built-in action %s needs the property \"%s\""
              .formatted(getAction(), Property.TARGET);
      throw mayBelongToWorker(attempt.queue())
          ? WaybillException.invalid("%s", errorMessage)
          : attempt.giveUp(errorMessage);
    }
    // A job with an unknown target is retried, since the target may be created later.
    TargetRegistry.Entry entry = targetRegistry.getTarget(name);
    if (entry.type() != type) {
      throw attempt.giveUp(
          "The target %s is for %s, not %s"
              .formatted(entry.name(), entry.type().getAction(), getAction()));
    }
    try {
      return entry.target().deliverJob(job, body, attempt);
    } catch (WaybillException invalidJob) {
      throw attempt.giveUp(String.valueOf(invalidJob.getMessage()));
    }
  }

  /** A worker may use this action's name, and be redeploying or not yet started. */
  private boolean mayBelongToWorker(String queue) {
    return clock.nanoTime() - startedAtNanos < DEPLOYMENT_GRACE_NANOS
        || HandlerRegistry.INSTANCE.wasEverDeployed(getAction(), queue);
  }
}
