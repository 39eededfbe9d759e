package io.waybill.server.action;

import io.waybill.TargetRecord;
import io.waybill.WaybillException;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.internal.text.Names;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Stores the targets and caches them in memory, so that jobs run during a database outage. */
@ApplicationScoped
public class TargetRegistry {
  private static final int MAX_TARGETS = 1000;

  public record Entry(String name, TargetType type, SettingsMap settingsMap, Target target) {
    static Entry of(String name, Map<String, String> settings, TimeSource clock) {
      TargetType type = TargetType.of(settings);
      SettingsMap settingsMap = SettingsMap.EMPTY.withChanges(settings, type.getSettingKeys());
      return new Entry(name, type, settingsMap, type.createTarget(settingsMap, clock));
    }

    public TargetRecord toRecord() {
      var visibleSettings = new TreeMap<>(settingsMap.values());
      List<String> secretKeys =
          visibleSettings.keySet().stream().filter(TargetType::isSecret).toList();
      secretKeys.forEach(visibleSettings::remove);
      visibleSettings.remove(TargetType.TYPE_KEY);
      visibleSettings.computeIfPresent(HttpTarget.URL, (_, url) -> TargetUrl.maskPath(url));
      return new TargetRecord(name, type.getAction(), visibleSettings, secretKeys);
    }
  }

  @Inject TimeSource clock;
  @Inject TargetStore store;
  @Inject Cluster cluster;

  private final Map<String, Entry> entries = new ConcurrentSkipListMap<>();

  // The stored targets that cannot be loaded, by key. Their rows stay unchanged.
  private final Map<String, String> loadErrors = new ConcurrentSkipListMap<>();

  private ReplicatedCache replicatedCache;

  @PostConstruct
  void initialize() {
    replicatedCache = cluster.createCache(PeerSubject.RELOAD_TARGETS, this::reloadTargets);
  }

  /** Loads the targets. Closing the result closes their connections. */
  public AutoCloseable start() {
    store.reencryptSecrets();
    replicatedCache.load();
    return () -> listTargets().forEach(entry -> entry.target().disconnect());
  }

  private void reloadTargets() {
    Map<String, Entry> outdated = new HashMap<>(entries);
    Map<String, String> errors = new HashMap<>();
    for (var stored : store.loadAll().entrySet()) {
      String name = stored.getKey();
      String key = Names.toKey(name);
      try {
        SettingsMap settingsMap =
            stored.getValue().orElseThrow(TargetRegistry::createMissingKeyError);
        Entry cached = entries.get(key);
        if (cached != null && cached.settingsMap().equals(settingsMap)) {
          outdated.remove(key);
        } else {
          entries.put(key, Entry.of(name, settingsMap.values(), clock));
        }
      } catch (WaybillException e) {
        errors.put(key, "The target %s cannot be loaded: %s".formatted(name, e.getMessage()));
      }
    }
    replaceLoadErrors(errors);
    outdated.forEach((key, previous) -> {
      entries.remove(key, previous);
      previous.target().disconnect();
    });
  }

  private static WaybillException createMissingKeyError() {
    return WaybillException.conflict(
        "it is encrypted with a secret key that this node does not have. Restart once with that key"
            + " in WAYBILL_FORMER_SECRET_KEY, or save or delete the target.");
  }

  private void replaceLoadErrors(Map<String, String> errors) {
    loadErrors.keySet().retainAll(errors.keySet());
    errors.forEach((key, error) -> {
      if (!error.equals(loadErrors.put(key, error))) {
        System.getLogger(TargetRegistry.class.getName()).log(Level.ERROR, error);
      }
    });
  }

  /** One message for each stored target that cannot be loaded. */
  public List<String> getLoadErrors() {
    return List.copyOf(loadErrors.values());
  }

  /** Returns all built-in actions. */
  public List<ActionHandler> createActions() {
    List<ActionHandler> actions = new ArrayList<>(List.of(new EchoAction()));
    for (TargetType type : TargetType.values()) {
      actions.add(new TargetAction(type, this, clock));
    }
    return actions;
  }

  /**
   * Returns the built-in action that delivers to the target, or empty if the target does not exist.
   */
  public Optional<String> findAction(String name) {
    return Optional.ofNullable(entries.get(Names.toKey(name)))
        .map(entry -> entry.type().getAction());
  }

  public Collection<Entry> listTargets() {
    return entries.values();
  }

  public Entry getTarget(String name) {
    Entry entry = entries.get(Names.toKey(name));
    if (entry == null) {
      String loadError = loadErrors.get(Names.toKey(name));
      throw loadError == null
          ? WaybillException.notFound("There is no target %s", name)
          : WaybillException.conflict("%s", loadError);
    }
    return entry;
  }

  public Entry putTarget(String name, Map<String, String> settings) {
    return replicatedCache.callUpdate(() -> {
      Entry previous = entries.get(Names.toKey(name));
      if (previous == null && entries.size() >= MAX_TARGETS) {
        throw WaybillException.tooLarge("There can be no more than %d targets", MAX_TARGETS);
      }
      Entry entry =
          Entry.of(previous == null ? Names.requireValid(name) : previous.name(), settings, clock);
      store.saveTarget(entry.name(), entry.settingsMap());
      entries.put(Names.toKey(name), entry);
      loadErrors.remove(Names.toKey(name));
      if (previous != null) {
        previous.target().disconnect();
      }
      return entry;
    });
  }

  public void deleteTarget(String name) {
    replicatedCache.runUpdate(() -> {
      if (loadErrors.containsKey(Names.toKey(name))) {
        store.deleteTarget(Names.toKey(name));
        loadErrors.remove(Names.toKey(name));
        return;
      }
      Entry entry = getTarget(name);
      store.deleteTarget(entry.name());
      entries.remove(Names.toKey(name));
      entry.target().disconnect();
    });
  }
}
