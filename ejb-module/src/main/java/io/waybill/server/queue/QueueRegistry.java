package io.waybill.server.queue;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.text.Names;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.message.PeerSubject;
import io.waybill.wire.selector.TokenizedSelector;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The registry of queues and topics. It keeps the database, the broker and the engine consistent.
 * Declare and drop commands are sent within a cache update, so that the broker applies them in the
 * order of the stored changes. Lookups take no lock.
 */
@ApplicationScoped
public class QueueRegistry {
  private static final int MAX_QUEUES = 10_000;

  @Inject QueueRepository repository;
  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject Cluster cluster;
  @Inject Instance<SettingsRule> rules;

  private final Map<String, QueueDefinition> queues = new ConcurrentHashMap<>();
  private final Map<String, String> topics = new ConcurrentHashMap<>();

  private ReplicatedCache replicatedCache;

  @PostConstruct
  void initialize() {
    replicatedCache = cluster.createCache(PeerSubject.RELOAD_QUEUES, this::reloadQueues);
  }

  public void loadQueues() {
    replicatedCache.load();
    cluster.addRejoinTask(() -> replicatedCache.runLocally(this::declareAll));
    brokerClient
        .getMessenger()
        .addSubscriber(
            PeerSubject.QUEUE_RESUMED, message -> engine.resetCircuitBreaker(message.readString()));
  }

  private void reloadQueues() {
    Set<String> topicKeys = new HashSet<>();
    for (String topic : repository.findTopicNames()) {
      topicKeys.add(Names.toKey(topic));
      if (!topic.equals(topics.get(Names.toKey(topic)))) {
        declareTopic(topic);
      }
    }
    topics.keySet().retainAll(topicKeys);
    List<QueueDefinition> stored = repository.findQueues();
    Set<String> names = stored.stream().map(QueueDefinition::name).collect(Collectors.toSet());
    listQueues().stream()
        .filter(definition -> !names.contains(definition.name()))
        .forEach(this::unregisterQueue);
    for (QueueDefinition definition : stored) {
      QueueDefinition existing = queues.get(Names.toKey(definition.name()));
      if (existing == null
          || !existing.settings().asText().equals(definition.settings().asText())
          || !Objects.equals(existing.pauseReason(), definition.pauseReason())) {
        applyDefinition(definition);
      }
    }
  }

  private void declareAll() {
    topics.values().forEach(this::declareTopic);
    queues.values().forEach(this::applyDefinition);
  }

  private void unregisterQueue(QueueDefinition definition) {
    queues.remove(Names.toKey(definition.name()));
    engine.removeQueue(definition.name());
  }

  public Optional<QueueDefinition> findQueue(String name) {
    return Optional.ofNullable(queues.get(Names.toKey(name)));
  }

  public QueueDefinition getQueue(String name) {
    return findQueue(name)
        .orElseThrow(() -> WaybillException.notFound("There is no queue \"%s\"", name));
  }

  /** Returns the queue's settings, or the defaults if it has been deleted. */
  public QueueSettings getSettings(String name) {
    return findQueue(name).map(QueueDefinition::settings).orElse(QueueSettings.DEFAULTS);
  }

  public List<QueueDefinition> listQueues() {
    return queues.values().stream()
        .sorted(Comparator.comparing(definition -> Names.toKey(definition.name())))
        .toList();
  }

  /** Returns the topic's name in its original letter case. */
  public String getTopicName(String name) {
    return Optional.ofNullable(topics.get(Names.toKey(name)))
        .orElseThrow(() -> WaybillException.notFound("There is no topic \"%s\"", name));
  }

  public List<String> listTopics() {
    return topics.values().stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
  }

  public QueueDefinition putQueue(String name, Map<String, String> changes) {
    return replicatedCache.callUpdate(() -> {
      Optional<QueueDefinition> existing = findQueue(name);
      QueueSettings settings =
          existing.map(QueueDefinition::settings).orElse(QueueSettings.DEFAULTS).with(changes);
      // A stored selector may predate a validation rule, and must not block other changes.
      String selector = settings.text(Setting.SELECTOR);
      if (!selector.equals(getSettings(name).text(Setting.SELECTOR))) {
        checkSelector(name, selector);
      }
      rules.forEach(rule -> rule.validateSettings(name, settings));
      return saveQueue(
          new QueueDefinition(
              existing.map(QueueDefinition::name).orElseGet(() -> prepareNewQueueName(name)),
              settings,
              existing.map(QueueDefinition::pauseReason).orElse(null)));
    });
  }

  /** Registers a durable subscription that a JMS or STOMP client created. */
  void adoptSubscription(String name) {
    replicatedCache.runUpdate(() ->
        saveQueue(
            new QueueDefinition(
                name, QueueSettings.DEFAULTS.with(Map.of(Setting.PULL.key(), "true")), null)));
  }

  /** Pauses the queue, or resumes it if {@code reason} is null. */
  public QueueDefinition setPauseReason(String name, @Nullable String reason) {
    String queue = getQueue(name).name();
    engine.resetCircuitBreaker(queue);
    brokerClient
        .getMessenger()
        .broadcastMessage(PeerSubject.QUEUE_RESUMED, new Encoder().writeString(queue));
    return replicatedCache.callUpdate(() -> {
      QueueDefinition definition = getQueue(name);
      return saveQueue(new QueueDefinition(definition.name(), definition.settings(), reason));
    });
  }

  /** The broker's queue is dropped in a second update, after every node has stopped consuming. */
  void deleteQueue(String name) {
    QueueDefinition deleted =
        replicatedCache.callUpdate(() -> {
          QueueDefinition definition = getQueue(name);
          repository.deleteQueue(definition);
          unregisterQueue(definition);
          return definition;
        });
    replicatedCache.runUpdate(() -> dropUnlessRecreated(deleted));
  }

  private void dropUnlessRecreated(QueueDefinition deleted) {
    if (findQueue(deleted.name()).filter(queue -> queue.name().equals(deleted.name())).isEmpty()) {
      brokerClient.executeCommand(new BrokerCommand.DropQueue(deleted.name()));
    }
  }

  public String putTopic(String name) {
    return replicatedCache.callUpdate(() -> {
      if (!topics.containsKey(Names.toKey(name))) {
        String validatedName = Names.requireValid(name);
        checkQueueLimit();
        repository.insertTopic(validatedName);
        declareTopic(validatedName);
      }
      return getTopicName(name);
    });
  }

  /** Takes two updates, like {@link #deleteQueue}. */
  void deleteTopic(String name) {
    String topic = getTopicName(name);
    List<QueueDefinition> deleted =
        replicatedCache.callUpdate(() -> {
          List<QueueDefinition> subscriptions = listSubscriptions(getTopicName(topic));
          repository.deleteTopic(topic, subscriptions);
          subscriptions.forEach(this::unregisterQueue);
          topics.remove(Names.toKey(topic));
          return subscriptions;
        });
    replicatedCache.runUpdate(() -> {
      deleted.forEach(this::dropUnlessRecreated);
      if (!topics.containsValue(topic)) {
        brokerClient.executeCommand(new BrokerCommand.DropTopic(topic));
      }
    });
  }

  /** Rebinds every queue to the currently deployed workers. */
  void rebindWorkers() {
    replicatedCache.runLocally(() -> queues.values().forEach(engine::configureQueue));
  }

  List<QueueDefinition> listSubscriptions(String topic) {
    return queues.values().stream()
        .filter(definition -> topic.equals(Addresses.findTopic(definition.name())))
        .toList();
  }

  private String prepareNewQueueName(String name) {
    checkQueueLimit();
    String topic = Addresses.findTopic(name);
    if (topic == null) {
      return Names.requireValid(name);
    }
    return Names.requireValid(name.substring(0, name.lastIndexOf('@'))) + "@" + putTopic(topic);
  }

  private void checkQueueLimit() {
    if (queues.size() + topics.size() >= MAX_QUEUES) {
      throw WaybillException.tooLarge("There are already %d queues and topics", MAX_QUEUES);
    }
  }

  private static void checkSelector(String queue, String selector) {
    if (!JmsSelectors.toCoreFilter(selector).isEmpty() && Addresses.findTopic(queue) == null) {
      throw WaybillException.invalid(
              "only a subscription has one; a queue would drop what does not match")
          .inField(Setting.SELECTOR.key());
    }
  }

  private QueueDefinition saveQueue(QueueDefinition definition) {
    if (findQueue(definition.name()).isPresent()) {
      repository.updateQueue(definition);
    } else {
      repository.insertQueue(definition);
    }
    applyDefinition(definition);
    return definition;
  }

  private void declareTopic(String topic) {
    brokerClient.executeCommand(new BrokerCommand.DeclareTopic(topic));
    topics.put(Names.toKey(topic), topic);
  }

  private void applyDefinition(QueueDefinition definition) {
    QueueSettings settings = definition.settings();
    brokerClient.executeCommand(
        new BrokerCommand.DeclareQueue(
            definition.name(),
            TokenizedSelector.toCoreFilter(settings.text(Setting.SELECTOR)),
            definition.pauseReason() != null,
            settings.asText()));
    queues.put(Names.toKey(definition.name()), definition);
    engine.configureQueue(definition);
  }
}
