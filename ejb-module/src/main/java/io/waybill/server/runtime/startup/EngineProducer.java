package io.waybill.server.runtime.startup;

import io.waybill.engine.client.BrokerAddress;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.step.StepHistory;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.ChangeTracker;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.IOException;
import java.nio.file.Path;

/** Produces the singleton broker client, clock, change tracker and engine. */
@Dependent
public class EngineProducer {
  @Resource(lookup = "java:/TransactionManager")
  private TransactionManager transactionManager;

  @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
  private TransactionSynchronizationRegistry registry;

  @Produces
  @Singleton
  BrokerClient createBrokerClient() throws Exception {
    return new BrokerClient(new BrokerAddress(System.getenv()), transactionManager, registry);
  }

  @Produces
  @Singleton
  TimeSource getTimeSource() {
    return TimeSource.SYSTEM;
  }

  @Produces
  @Singleton
  ChangeTracker createChangeTracker(TimeSource clock) {
    return new ChangeTracker(clock);
  }

  @Produces
  @Singleton
  Engine createEngine(
      BrokerClient brokerClient,
      StartClaimRepository startClaims,
      StepHistory stepHistory,
      TimeSource clock)
      throws IOException {
    return new Engine(
        brokerClient,
        System.getProperty("jboss.node.name"),
        Path.of(System.getProperty("jboss.server.data.dir")),
        startClaims::claimStart,
        stepHistory,
        clock);
  }
}
