package io.waybill.engine.adapter;

import io.waybill.internal.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Maps the actions of one queue to handlers. Handlers of the same action are selected round-robin.
 */
public final class RoutingTable {
  private final Map<String, List<ActionHandler>> handlersByAction;
  private final AtomicInteger roundRobinCounter = new AtomicInteger();

  /** Creates the table from those {@code handlers} that match {@code queue}. */
  public static RoutingTable of(String queue, List<ActionHandler> handlers) {
    return new RoutingTable(
        handlers.stream().filter(handler -> handler.matchesQueue(queue)).toList());
  }

  private RoutingTable(List<ActionHandler> handlers) {
    handlersByAction =
        new HashMap<>(
            handlers.stream()
                .filter(handler -> !handler.isBuiltIn())
                .collect(Collectors.groupingBy(ActionHandler::getAction)));
    handlers.stream()
        .filter(handler -> !handler.isOverriddenByCatchAll() || !handlersByAction.containsKey(""))
        .forEach(builtIn -> handlersByAction.putIfAbsent(builtIn.getAction(), List.of(builtIn)));
  }

  public boolean hasHandler(String action) {
    return handlersByAction.containsKey(Names.toKey(action)) || handlersByAction.containsKey("");
  }

  public @Nullable ActionHandler selectHandler(String action) {
    List<ActionHandler> handlers =
        handlersByAction.getOrDefault(
            Names.toKey(action), handlersByAction.getOrDefault("", List.of()));
    return switch (handlers.size()) {
      case 0 -> null;
      case 1 -> handlers.getFirst();
      default -> handlers.get(Math.floorMod(roundRobinCounter.getAndIncrement(), handlers.size()));
    };
  }

  /** The actions that have a handler, in lower case; an empty one stands for all. */
  public Set<String> getActions() {
    return Set.copyOf(handlersByAction.keySet());
  }

  /** Returns the descriptions of the deployed worker methods, for display. */
  public List<String> describeWorkers() {
    return handlersByAction.values().stream()
        .flatMap(List::stream)
        .filter(handler -> !handler.isBuiltIn())
        .map(ActionHandler::toString)
        .sorted()
        .toList();
  }
}
