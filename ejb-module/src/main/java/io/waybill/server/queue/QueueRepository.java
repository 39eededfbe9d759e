package io.waybill.server.queue;

import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.persistence.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import org.hibernate.StatelessSession;

/** Stores queues and topics. */
@ApplicationScoped
class QueueRepository {
  @Inject Database database;

  List<QueueDefinition> findQueues() {
    return database
        .read(session ->
            session.createSelectionQuery("select r from QueueRow r", QueueRow.class).list())
        .stream()
        .map(QueueRow::toDefinition)
        .toList();
  }

  List<String> findTopicNames() {
    return database.read(session ->
        session.createSelectionQuery("select r.name from TopicRow r", String.class).list());
  }

  void insertQueue(QueueDefinition definition) {
    database.runInTransaction(session -> session.insert(QueueRow.of(definition)));
  }

  void updateQueue(QueueDefinition definition) {
    database.runInTransaction(session -> session.update(QueueRow.of(definition)));
  }

  /** Keeps the queue's last settings, which the retention of its history needs. */
  void deleteQueue(QueueDefinition definition) {
    database.runInTransaction(session -> deleteQueueRow(session, definition));
  }

  void insertTopic(String name) {
    database.runInTransaction(session -> session.insert(TopicRow.of(name)));
  }

  void deleteTopic(String name, List<QueueDefinition> subscriptions) {
    database.runInTransaction(session -> {
      subscriptions.forEach(subscription -> deleteQueueRow(session, subscription));
      session.delete(TopicRow.of(name));
    });
  }

  private static void deleteQueueRow(StatelessSession session, QueueDefinition definition) {
    session.delete(QueueRow.of(definition));
    session.upsert(DeletedQueueRow.createFrom(definition));
  }
}
