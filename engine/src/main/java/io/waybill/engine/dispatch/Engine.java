package io.waybill.engine.dispatch;

import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.step.StepContext;
import io.waybill.engine.step.StepHistory;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.message.JobMetadata;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates, finds and stops this node's dispatchers. */
public final class Engine implements AutoCloseable {
  private static final Duration TICK_INTERVAL = Duration.ofMillis(50);

  private final BrokerClient broker;
  private final NodeContext node;
  private final TimeSource clock;
  private final ExecutorTaskScheduler scheduler = new ExecutorTaskScheduler();
  private final Map<String, Dispatcher> dispatchers = new ConcurrentHashMap<>();
  private final ControlRequestRegistry controlRequests = new ControlRequestRegistry();

  // The container stops workers one after another; meanwhile the others must start no new job.
  private final Thread shutdownHook = new Thread(this::onJvmShutdown, "waybill-shutdown");
  private volatile boolean jvmExiting;

  public Engine(
      BrokerClient broker,
      String nodeName,
      Path stateDirectory,
      StartClaims startClaims,
      StepHistory stepHistory,
      TimeSource clock)
      throws IOException {
    var crashTracker = new CrashTracker(stateDirectory.resolve("waybill-running-jobs"), clock);
    this.broker = broker;
    this.node =
        new NodeContext(
            nodeName,
            broker.isShared(),
            broker.getTransactionManager(),
            broker::commitInCallerTransaction,
            startClaims,
            crashTracker,
            new StepContext(broker, stepHistory));
    this.clock = clock;
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    scheduler.schedulePeriodicTask(
        TICK_INTERVAL, () -> dispatchers.values().forEach(Dispatcher::tick));
  }

  /** The job that the current thread is executing. */
  public static @Nullable JobMetadata getCurrentJob() {
    return RunningAttempt.getCurrentJob();
  }

  /** Runs a task that may block. */
  public void submitTask(Runnable task) {
    scheduler.submitTask(task);
  }

  /** Starts dispatching the queue, or applies its new settings and workers. */
  public void configureQueue(QueueDefinition queue) {
    dispatchers
        .computeIfAbsent(queue.name(), _ -> createDispatcher(queue))
        .configure(queue, () -> HandlerRegistry.INSTANCE.createRoutingTable(queue.name()));
  }

  private Dispatcher createDispatcher(QueueDefinition queue) {
    var source = new ConsumerSupervisor(broker, queue.name(), clock);
    var context =
        QueueContext.create(
            queue.name(), clock, scheduler, broker::commit, source, controlRequests);
    return new Dispatcher(queue, context, () -> new JobExecutor(node, context));
  }

  /** Stops dispatching a queue that is being deleted, without waiting for its running jobs. */
  public void removeQueue(String queue) {
    Dispatcher dispatcher = dispatchers.remove(queue);
    if (dispatcher != null) {
      dispatcher.stop();
      dispatcher.close(clock.nanoTime());
    }
  }

  /**
   * Registers requests for one queue, and applies them to the jobs that this node has prefetched.
   */
  public void applyControlRequests(String queue, Collection<ControlRequest> requests) {
    requests.forEach(controlRequests::add);
    Dispatcher dispatcher = dispatchers.get(queue);
    if (dispatcher != null) {
      dispatcher.removeUnstartableJobs();
    }
  }

  public void removeControlRequest(ControlRequest request) {
    controlRequests.remove(request);
  }

  public @Nullable ControlRequest findControlRequest(String queue, JobMetadata job) {
    return controlRequests.find(queue, job);
  }

  /** Why the queue's circuit breaker is tripped, or null. */
  public @Nullable String getTripReason(String queue) {
    Dispatcher dispatcher = dispatchers.get(queue);
    return dispatcher == null ? null : dispatcher.getBreaker().getTripReason();
  }

  public void resetCircuitBreaker(String queue) {
    Dispatcher dispatcher = dispatchers.get(queue);
    if (dispatcher != null) {
      dispatcher.getBreaker().reset();
    }
  }

  /** How long this node could have run a job with the action, and has started none on the queue. */
  public Duration getIdleTime(String queue, String action) {
    Dispatcher dispatcher = dispatchers.get(queue);
    return dispatcher == null ? Duration.ZERO : dispatcher.getIdleTime(action);
  }

  /** The number of jobs running on this node, for each queue that has any. */
  public Map<String, Integer> getRunningCounts() {
    return collectByQueue(dispatcher -> {
      int runningCount = dispatcher.getRunningCount();
      return runningCount == 0 ? null : runningCount;
    });
  }

  /** The trip reason, for each queue whose circuit breaker is tripped. */
  public Map<String, String> getTripReasons() {
    return collectByQueue(dispatcher -> dispatcher.getBreaker().getTripReason());
  }

  private <T> Map<String, T> collectByQueue(Function<Dispatcher, @Nullable T> getter) {
    Map<String, T> values = new HashMap<>();
    dispatchers.forEach((queue, dispatcher) -> {
      T value = getter.apply(dispatcher);
      if (value != null) {
        values.put(queue, value);
      }
    });
    return values;
  }

  public String getNodeName() {
    return node.name();
  }

  private void onJvmShutdown() {
    jvmExiting = true;
    HandlerRegistry.INSTANCE.beginShutdown();
    dispatchers.values().forEach(Dispatcher::stop);
  }

  @Override
  public void close() {
    dispatchers.values().forEach(Dispatcher::stop);
    long deadlineNanos = HandlerRegistry.INSTANCE.getDrainDeadline();
    dispatchers.values().forEach(dispatcher -> dispatcher.close(deadlineNanos));
    scheduler.close();
    node.crashTracker().close();
    if (!jvmExiting) {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    }
  }
}
