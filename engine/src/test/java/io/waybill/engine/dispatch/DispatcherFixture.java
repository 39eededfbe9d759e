package io.waybill.engine.dispatch;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.JobState;
import io.waybill.QueueSettings;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.step.StepContext;
import io.waybill.engine.step.StepHistory;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.ManualTimeSource;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobMetadata;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real dispatcher and executor on a manual clock, with no broker, container or thread. */
abstract class DispatcherFixture {
  static final String QUEUE = "orders";

  /** What the worker does with each job. */
  interface WorkerBehavior {
    void run(Attempt attempt) throws Exception;
  }

  final ManualTaskScheduler scheduler = new ManualTaskScheduler();
  final ManualTimeSource clock = scheduler.clock;
  final FakeBrokerQueue broker = new FakeBrokerQueue();
  final ControlRequestRegistry controlRequests = new ControlRequestRegistry();
  final List<String> started = new ArrayList<>();
  final List<Changed> committedEvents = new ArrayList<>();
  WorkerBehavior worker = _ -> {};
  StartClaims startClaims = (_, _) -> true;
  Dispatcher dispatcher;

  private final ActionHandler handler =
      new ActionHandler("", QUEUE, "test worker") {
        @Override
        public Body handleJob(JobMetadata job, Body body, Attempt attempt) throws Exception {
          started.add(job.action());
          worker.run(attempt);
          return Body.NONE;
        }
      };

  @BeforeEach
  final void createDispatcher(@TempDir Path directory) throws IOException {
    var unusedTransactionManager =
        (TransactionManager)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TransactionManager.class},
                (_, method, _) -> {
                  throw new AssertionError("Unexpected call of " + method);
                });
    var historyWithoutHandlers =
        (StepHistory)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {StepHistory.class},
                (_, _, _) -> false);
    var node =
        new NodeContext(
            "node-1",
            false,
            unusedTransactionManager,
            this::recordCommit,
            (job, messageId) -> startClaims.claimStart(job, messageId),
            new CrashTracker(directory.resolve("running-jobs"), clock),
            new StepContext(null, historyWithoutHandlers));
    var context =
        QueueContext.create(QUEUE, clock, scheduler, this::recordCommit, broker, controlRequests);
    dispatcher =
        new Dispatcher(
            new QueueDefinition(QUEUE, QueueSettings.DEFAULTS, null),
            context,
            () -> new JobExecutor(node, context));
    scheduleTick();
  }

  private void recordCommit(BrokerTransaction transaction) {
    transaction.getEvents().forEach(event -> committedEvents.add((Changed) event));
  }

  private void scheduleTick() {
    scheduler.scheduleTask(
        Duration.ofMillis(50).toNanos(),
        () -> {
          dispatcher.tick();
          scheduleTick();
        });
  }

  final void configure(Map<String, String> settings) {
    configure(settings, null);
  }

  final void configure(Map<String, String> settings, @Nullable String pauseReason) {
    dispatcher.configure(
        new QueueDefinition(QUEUE, QueueSettings.DEFAULTS.with(settings), pauseReason),
        () -> RoutingTable.of(QUEUE, List.of(handler)));
  }

  final Delivery deliver(String name) {
    return broker.deliver(name, Headers.NONE);
  }

  final Delivery deliverWithKey(String name, String orderKey) {
    return broker.deliver(name, Headers.NONE.withValue(Headers.ORDER_KEY, orderKey));
  }

  final List<JobState> getCommittedStates(Delivery delivery) {
    return committedEvents.stream()
        .filter(event -> event.id().equals(delivery.job().id()))
        .map(Changed::state)
        .toList();
  }
}
