package io.waybill.server.job.step;

import io.waybill.internal.text.Names;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The actions that register failure handlers while they run. Only their jobs can have handlers that
 * their messages lack, so all other jobs can end without a database call.
 */
@ApplicationScoped
public class HandlerActionRegistry {
  private record QueueAction(String queue, String action) {
    QueueAction {
      queue = Names.toKey(queue);
      action = BatchSql.sanitize(Names.toKey(action));
    }
  }

  @Inject Database database;
  @Inject Cluster cluster;

  private final Set<QueueAction> actions = ConcurrentHashMap.newKeySet();
  private ReplicatedCache replicatedCache;

  @PostConstruct
  void initialize() {
    replicatedCache = cluster.createCache(PeerSubject.RELOAD_HANDLER_ACTIONS, this::reloadActions);
  }

  /** Must be called before any job starts. */
  public void loadActions() {
    replicatedCache.load();
  }

  private void reloadActions() {
    actions.addAll(
        database.read(session ->
            SqlQueries.selectRows(
                session,
                "select queue, action from handler_action",
                row -> new QueueAction(row.getString(1), row.getString(2)))));
  }

  boolean containsAction(String queue, String action) {
    return !actions.isEmpty() && actions.contains(new QueueAction(queue, action));
  }

  void addAction(String queue, String action) {
    if (!containsAction(queue, action)) {
      replicatedCache.runUpdate(() -> storeAction(new QueueAction(queue, action)));
    }
  }

  private void storeAction(QueueAction added) {
    // An earlier insert may have committed although it reported a failure.
    reloadActions();
    if (!actions.contains(added)) {
      List<@Nullable Object[]> rows = new ArrayList<>();
      rows.add(new @Nullable Object[] {added.queue, added.action});
      database.runInTransaction(
          session -> BatchSql.insert(session, "handler_action", "queue,action", rows));
      actions.add(added);
    }
  }
}
