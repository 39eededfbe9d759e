package io.waybill.internal.inject;

import io.waybill.Batches;
import io.waybill.BulkOperations;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Schedules;
import io.waybill.Targets;
import io.waybill.Waybill;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Singleton;
import java.util.List;

/** Adds a bean for each of the facade's interfaces. */
public class FacadeExtension implements Extension {
  /** Called by the service loader. */
  public FacadeExtension() {}

  void addBeans(@Observes AfterBeanDiscovery discovery) {
    for (Class<?> view :
        List.of(
            Waybill.class,
            Jobs.class,
            Batches.class,
            Queues.class,
            Schedules.class,
            Targets.class,
            BulkOperations.class)) {
      discovery
          .addBean()
          .id(view.getName())
          .types(view, Object.class)
          .scope(Singleton.class)
          .createWith(context -> FacadeRegistry.createProxy(view));
    }
  }
}
