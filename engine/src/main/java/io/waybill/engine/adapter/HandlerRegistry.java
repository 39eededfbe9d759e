package io.waybill.engine.adapter;

import io.waybill.JobId;
import io.waybill.internal.binding.BatchItemSource;
import io.waybill.internal.binding.QueuePatterns;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The deployed handlers. The container may activate a worker before the engine has started. */
public final class HandlerRegistry {
  public static final HandlerRegistry INSTANCE = new HandlerRegistry();

  /** How long an undeploy or a shutdown waits for running jobs. */
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(30);

  private record DeployedRoute(String action, Pattern queuePattern) {}

  private final Map<Object, List<ActionHandler>> handlersByOwner = new ConcurrentHashMap<>();
  private volatile @Nullable Long shutdownDeadline;
  private volatile Runnable listener = () -> {};

  private volatile @Nullable Function<JobId, BatchItemSource> batchSourceFactory;

  private final Map<List<String>, DeployedRoute> deployedRoutes = new ConcurrentHashMap<>();

  private HandlerRegistry() {}

  /** Whether a worker for the action, or for any action, is or has been deployed. */
  public boolean wasEverDeployed(String action, String queue) {
    return deployedRoutes.values().stream()
        .anyMatch(route ->
            (route.action.isEmpty() || route.action.equals(action))
                && route.queuePattern.matcher(queue).matches());
  }

  /** Must be called before any job starts. */
  public void setBatchSourceFactory(Function<JobId, BatchItemSource> batchSourceFactory) {
    this.batchSourceFactory = batchSourceFactory;
  }

  BatchItemSource openBatch(JobId id) {
    return Objects.requireNonNull(batchSourceFactory).apply(id);
  }

  public void setChangeListener(Runnable listener) {
    this.listener = listener;
  }

  public void registerHandlers(Object owner, List<ActionHandler> handlers) {
    handlersByOwner.put(owner, handlers);
    handlers.stream()
        .filter(handler -> !handler.isBuiltIn())
        .forEach(handler ->
            deployedRoutes.put(
                List.of(handler.getAction(), handler.getQueue()),
                new DeployedRoute(handler.getAction(), QueuePatterns.compile(handler.getQueue()))));
    listener.run();
  }

  /** Stops the dispatch of jobs to the handlers of {@code owner}. */
  void deactivateHandlers(Object owner) {
    handlersByOwner.getOrDefault(owner, List.of()).forEach(ActionHandler::deactivate);
    listener.run();
  }

  public void unregisterHandlers(Object owner) {
    deactivateHandlers(owner);
    List<ActionHandler> handlers = handlersByOwner.remove(owner);
    if (handlers == null) {
      return;
    }
    long deadline = getDrainDeadline();
    try {
      for (ActionHandler handler : handlers) {
        handler.awaitIdle(deadline);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** After this call, all waits for running jobs share one deadline. */
  public void beginShutdown() {
    shutdownDeadline = getDrainDeadline();
  }

  /** Returns the {@link System#nanoTime} deadline of a wait for running jobs that starts now. */
  public long getDrainDeadline() {
    Long sharedDeadline = shutdownDeadline;
    return sharedDeadline == null ? System.nanoTime() + DRAIN_TIMEOUT.toNanos() : sharedDeadline;
  }

  public List<ActionHandler> getActiveHandlers() {
    return handlersByOwner.values().stream()
        .flatMap(List::stream)
        .filter(handler -> !handler.isDeactivated())
        .toList();
  }

  public RoutingTable createRoutingTable(String queue) {
    return RoutingTable.of(queue, getActiveHandlers());
  }
}
