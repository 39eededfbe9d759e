package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.QueuedJob;
import java.util.BitSet;
import java.util.Set;
import org.apache.activemq.artemis.core.filter.Filter;

/** The jobs that a consumer takes. Equal filters share their scan of the ready index. */
public sealed interface JobFilter {
  record All() implements JobFilter {}

  /** {@code actions} are in lower case. */
  record Actions(Set<String> actions) implements JobFilter {}

  record Selector(Filter filter) implements JobFilter {}

  default boolean matchesJob(QueuedJob job, HoldStore store) {
    return switch (this) {
      case All _ -> true;
      case Actions(Set<String> actions) -> actions.contains(job.action);
      case Selector(Filter filter) -> filter.match(store.readHeaders(job));
    };
  }

  /** The lanes that can contain a matching job. */
  default BitSet computeLanes() {
    var lanes = new BitSet(QueuedJob.LANE_COUNT);
    if (this instanceof Actions(Set<String> actions)) {
      for (String action : actions) {
        lanes.set(QueuedJob.getFirstLane(action), QueuedJob.getFirstLane(action) + 2);
      }
    } else {
      lanes.set(0, QueuedJob.LANE_COUNT);
    }
    return lanes;
  }
}
