package io.waybill.server.facade;

import io.waybill.Right;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.history.statistics.ActivityStatistics;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chart statistics for the queues that the caller may view. */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ActivityBean {
  @Inject ActivityStatistics activityStatistics;
  @Inject QueueRegistry queueRegistry;
  @Resource SessionContext context;

  /**
   * Returns one entry for each of the last {@code minutes}, oldest first. A null {@code queue}
   * means all queues.
   */
  public List<ActivityStatistics.Minute> getRecentMinutes(int minutes, @Nullable String queue) {
    Caller caller = Caller.of(context);
    if (queue != null) {
      caller.requireRight(Right.VIEW, queue);
      return activityStatistics.getRecentMinutes(
          minutes, List.of(queueRegistry.getQueue(queue).name()));
    } else if (caller.hasRightOnAll(Right.VIEW)) {
      return activityStatistics.getRecentMinutes(minutes, null);
    }
    return activityStatistics.getRecentMinutes(
        minutes,
        queueRegistry.listQueues().stream()
            .map(QueueDefinition::name)
            .filter(name -> caller.hasRight(Right.VIEW, name))
            .toList());
  }

  /** Returns the recent completion rate in jobs per second, by queue. */
  public Map<String, Double> getRecentRates() {
    Caller caller = Caller.of(context);
    Map<String, Double> rates = activityStatistics.getRecentRates();
    rates.keySet().removeIf(queue -> !caller.hasRight(Right.VIEW, queue));
    return rates;
  }
}
