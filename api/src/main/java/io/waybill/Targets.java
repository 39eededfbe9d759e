package io.waybill;

import java.util.List;
import java.util.Map;

/**
 * Manages the servers that the actions {@code http}, {@code mail} and {@code forward} may reach. A
 * job picks one with {@link Property#TARGET}. Injectable and remote, like {@link Waybill}. The
 * methods that change something are refused inside a transaction.
 */
public interface Targets {
  /**
   * Creates the target or replaces all its settings, so that a stored secret cannot be redirected
   * to another host. The setting {@code type} names the action, and determines the other settings.
   */
  TargetRecord put(String name, Map<String, String> settings);

  /** The target without its secrets. */
  TargetRecord get(String name);

  /** All targets, sorted by name. */
  List<TargetRecord> list();

  /** Removes the target. Jobs that name it fail their attempts from then on. */
  void delete(String name);
}
