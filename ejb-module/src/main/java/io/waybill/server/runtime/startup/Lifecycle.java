package io.waybill.server.runtime.startup;

import io.waybill.Batches;
import io.waybill.BulkOperations;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Schedules;
import io.waybill.Targets;
import io.waybill.Waybill;
import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.inject.FacadeRegistry;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.action.TargetRegistry;
import io.waybill.server.facade.BatchesBean;
import io.waybill.server.facade.BulkOperationsBean;
import io.waybill.server.facade.JobsBean;
import io.waybill.server.facade.QueuesBean;
import io.waybill.server.facade.SchedulesBean;
import io.waybill.server.facade.TargetsBean;
import io.waybill.server.facade.WaybillBean;
import io.waybill.server.history.ledger.LedgerConsumer;
import io.waybill.server.history.retention.RetentionPeriods;
import io.waybill.server.job.batch.BatchItemSourceFactory;
import io.waybill.server.job.control.ControlRequestCoordinator;
import io.waybill.server.job.control.ReturnedJobHandler;
import io.waybill.server.job.hold.HoldScheduler;
import io.waybill.server.job.pull.LeaseRouter;
import io.waybill.server.job.reply.RequestReplyClient;
import io.waybill.server.job.send.IntakeHandler;
import io.waybill.server.job.signal.SignalHandler;
import io.waybill.server.job.step.HandlerActionRegistry;
import io.waybill.server.persistence.Database;
import io.waybill.server.queue.QueueAutoCreator;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.LeaderElector;
import io.waybill.server.runtime.node.ChangeTracker;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.schedule.CronScheduler;
import io.waybill.server.security.account.AccountSynchronizer;
import io.waybill.server.security.account.ElytronIdentityProvider;
import io.waybill.server.security.audit.AuditWriter;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.EJB;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** Starts the components, and stops them in reverse order. */
@Singleton
@Startup
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
// Naming the factory makes the container start the broker before this bean, and stop it after.
@Resource(name = "broker", type = ConnectionFactory.class, lookup = "java:/ConnectionFactory")
public class Lifecycle {
  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject TimeSource clock;
  @Inject Database database;
  @Inject ChangeTracker changeTracker;
  @Inject Cluster cluster;
  @Inject LeaderElector leaderElector;
  @Inject LeaseRouter leaseRouter;
  @Inject AccountSynchronizer accountSynchronizer;
  @Inject ElytronIdentityProvider elytronIdentityProvider;
  @Inject LedgerConsumer ledgerConsumer;
  @Inject IntakeHandler intakeHandler;
  @Inject HoldScheduler holdScheduler;
  @Inject SignalHandler signalHandler;
  @Inject HandlerActionRegistry handlerActionRegistry;
  @Inject AuditWriter auditWriter;
  @Inject BatchItemSourceFactory batchItemSourceFactory;
  @Inject ReturnedJobHandler returnedJobHandler;
  @Inject RequestReplyClient requestReplyClient;
  @Inject ControlRequestCoordinator controlRequestCoordinator;
  @Inject QueueRegistry queueRegistry;
  @Inject QueueAutoCreator queueAutoCreator;
  @Inject TargetRegistry targetRegistry;
  @Inject CronScheduler cronScheduler;
  @Inject Instance<PeriodicTask> periodicTasks;

  @EJB(beanName = "WaybillBean")
  WaybillBean waybill;

  @EJB JobsBean jobs;
  @EJB SchedulesBean schedules;
  @EJB TargetsBean targets;
  @EJB BatchesBean batches;
  @EJB QueuesBean queues;
  @EJB BulkOperationsBean bulk;

  private final Deque<AutoCloseable> startedComponents = new ArrayDeque<>();

  @PostConstruct
  void start() {
    try {
      // An invalid period must fail the start, not a periodic task.
      RetentionPeriods.readSystemProperties();
      startedComponents.push(brokerClient);
      database.setChangeListener(changeTracker::recordLocalChange);
      startedComponents.push(cluster.join());
      startedComponents.push(FacadeRegistry::unregisterBeans);
      accountSynchronizer.loadAccounts();
      startedComponents.push(elytronIdentityProvider.start());
      controlRequestCoordinator.loadRequests();
      handlerActionRegistry.loadActions();
      cronScheduler.loadSchedules();
      startedComponents.push(targetRegistry.start());
      HandlerRegistry.INSTANCE.setBatchSourceFactory(batchItemSourceFactory::openItemSource);
      startedComponents.push(ledgerConsumer.start());
      startedComponents.push(requestReplyClient.start());
      startedComponents.push(engine);
      startedComponents.push(cluster::stopCaches);
      HandlerRegistry.INSTANCE.registerHandlers(this, targetRegistry.createActions());
      queueRegistry.loadQueues();
      leaseRouter.registerHandlers();
      startedComponents.push(intakeHandler.start());
      startedComponents.push(auditWriter.start());
      startedComponents.push(returnedJobHandler.start());
      startedComponents.push(holdScheduler.start());
      startedComponents.push(signalHandler.start());
      HandlerRegistry.INSTANCE.setChangeListener(queueAutoCreator::onWorkersChanged);
      startedComponents.push(() -> HandlerRegistry.INSTANCE.setChangeListener(() -> {}));
      queueAutoCreator.onWorkersChanged();
      startedComponents.push(leaderElector::resignLeadership);
      startedComponents.push(
          new PeriodicTaskScheduler(
                  periodicTasks.stream().toList(),
                  clock,
                  leaderElector::isLeader,
                  changeTracker::isIdle)
              .start());
      FacadeRegistry.registerBeans(
          Map.of(
              Waybill.class,
              waybill,
              Schedules.class,
              schedules,
              Targets.class,
              targets,
              Jobs.class,
              jobs,
              Batches.class,
              batches,
              Queues.class,
              queues,
              BulkOperations.class,
              bulk));
    } catch (RuntimeException e) {
      stop();
      throw e;
    }
  }

  @PreDestroy
  void stop() {
    while (!startedComponents.isEmpty()) {
      AutoCloseable component = startedComponents.pop();
      try {
        component.close();
      } catch (Exception e) {
        System.getLogger(Lifecycle.class.getName())
            .log(Level.WARNING, "Failed to stop component " + component.getClass().getName(), e);
      }
    }
  }
}
