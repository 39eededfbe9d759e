package io.waybill.server.history.workflow;

import io.waybill.JobId;
import io.waybill.StepRecord;
import io.waybill.engine.step.StepConditions;
import io.waybill.internal.text.Names;
import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.persistence.BatchSql;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Signalled;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import io.waybill.wire.event.LedgerEvent.StepsDiscarded;
import io.waybill.wire.event.LedgerEvent.WorkflowEvent;
import io.waybill.wire.event.WorkflowEventCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Writes the step and signal events of one ledger batch. A step advances by run, then to a final
 * state, then by time, and the earliest signal of a name is kept. Events may therefore be
 * duplicated or deferred.
 */
public final class WorkflowEventWriter {
  private static final Comparator<StepChanged> STEP_ORDER =
      Comparator.comparingInt((StepChanged event) -> event.step().run())
          .thenComparing(WorkflowEventWriter::isFinal)
          .thenComparingLong(StepChanged::timestamp);

  private record Key(UUID jobId, String nameKey) {
    static Key of(WorkflowEvent event, String name) {
      return new Key(event.id().uuid(), Names.toKey(name));
    }
  }

  /** One table's rows for the batch's jobs: the stored ones without bodies, and their changes. */
  private static final class TableChanges<E> {
    final Map<Key, E> stored = new HashMap<>();
    final Map<Key, E> inserted = new LinkedHashMap<>();
    final List<@Nullable Object[]> deleted = new ArrayList<>();

    @Nullable E findRow(Key key) {
      return inserted.containsKey(key) ? inserted.get(key) : stored.get(key);
    }

    void deleteRow(Key key) {
      inserted.remove(key);
      if (stored.remove(key) != null) {
        deleted.add(new @Nullable Object[] {key.jobId, key.nameKey});
      }
    }

    void writeChanges(
        StatelessSession session,
        String table,
        String columns,
        BiFunction<Key, E, @Nullable Object[]> toColumnValues) {
      BatchSql.execute(
          session, "delete from %s where job_id = ? and name_key = ?".formatted(table), deleted);
      List<@Nullable Object[]> rows = new ArrayList<>(inserted.size());
      inserted.forEach((key, event) -> rows.add(toColumnValues.apply(key, event)));
      BatchSql.insert(session, table, "job_id,name_key," + columns, rows);
    }
  }

  private final List<WorkflowEvent> events = new ArrayList<>(0);

  /** Collects the workflow events of {@code batch}, and returns the batch without them. */
  public Map<JobId, List<LedgerEvent>> extractEvents(Map<JobId, List<LedgerEvent>> batch) {
    for (List<LedgerEvent> jobEvents : batch.values()) {
      for (LedgerEvent event : jobEvents) {
        if (event instanceof WorkflowEvent workflowEvent) {
          events.add(workflowEvent);
        }
      }
    }
    if (events.isEmpty()) {
      return batch;
    }
    Map<JobId, List<LedgerEvent>> remaining = new LinkedHashMap<>();
    batch.forEach((id, jobEvents) -> {
      List<LedgerEvent> rowEvents =
          jobEvents.stream().filter(event -> !(event instanceof WorkflowEvent)).toList();
      if (!rowEvents.isEmpty()) {
        remaining.put(id, rowEvents);
      }
    });
    return remaining;
  }

  /** Writes the collected events in the transaction of {@code session}. */
  public void writeEvents(StatelessSession session) {
    if (events.isEmpty()) {
      return;
    }
    var steps = new TableChanges<StepChanged>();
    var signals = new TableChanges<Signalled>();
    WorkflowRepository.readStepEvents(session, getJobIdsWithout(Signalled.class))
        .forEach(event -> steps.stored.put(Key.of(event, event.step().name()), event));
    WorkflowRepository.readSignalEvents(session, getJobIdsWithout(StepChanged.class))
        .forEach(event -> signals.stored.put(Key.of(event, event.name()), event));
    for (WorkflowEvent event : events) {
      switch (event) {
        case StepChanged step -> applyStep(steps, step);
        case Signalled signal -> applySignal(signals, signal);
        case StepsDiscarded discarded -> applyDiscard(steps, signals, discarded);
      }
    }
    steps.writeChanges(session, "job_step", "changed_at,step,body", WorkflowEventWriter::toStepRow);
    insertAwaitedJobs(session, steps.inserted);
    signals.writeChanges(
        session,
        "job_signal",
        "signal_key,name,sender,sent_at,body",
        WorkflowEventWriter::toSignalRow);
    HoldWakeups.insertWakeups(
        session, signals.inserted.values().stream().map(WorkflowEventWriter::toSignalKey).toList());
  }

  // A row is deleted with its step, which every change replaces.
  private static void insertAwaitedJobs(StatelessSession session, Map<Key, StepChanged> steps) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    steps.forEach((key, event) -> {
      JobId awaited = event.step().job();
      if (awaited != null && event.step().state() == StepRecord.State.WAITING) {
        rows.add(new @Nullable Object[] {key.jobId, key.nameKey, awaited.uuid()});
      }
    });
    BatchSql.insert(session, "awaited_job", "job_id,name_key,awaited_id", rows);
  }

  /** Whether a held job may be waiting for one of the collected events. */
  public boolean hasSignals() {
    return events.stream().anyMatch(Signalled.class::isInstance);
  }

  private static UUID toSignalKey(Signalled event) {
    return StepConditions.toSignalKey(event.id(), event.name());
  }

  private UUID[] getJobIdsWithout(Class<? extends WorkflowEvent> excludedType) {
    return events.stream()
        .filter(event -> !excludedType.isInstance(event))
        .map(event -> event.id().uuid())
        .distinct()
        .toArray(UUID[]::new);
  }

  private static void applyStep(TableChanges<StepChanged> steps, StepChanged event) {
    Key key = Key.of(event, event.step().name());
    StepChanged current = steps.findRow(key);
    if (current == null || STEP_ORDER.compare(event, current) > 0) {
      steps.deleteRow(key);
      steps.inserted.put(key, event);
    }
  }

  private static void applySignal(TableChanges<Signalled> signals, Signalled event) {
    Key key = Key.of(event, event.name());
    Signalled current = signals.findRow(key);
    if (current == null || event.timestamp() < current.timestamp()) {
      signals.deleteRow(key);
      signals.inserted.put(key, event);
    }
  }

  private static void applyDiscard(
      TableChanges<StepChanged> steps, TableChanges<Signalled> signals, StepsDiscarded event) {
    for (String name : event.steps()) {
      StepChanged current = steps.findRow(Key.of(event, name));
      if (current != null && current.step().run() < event.run()) {
        steps.deleteRow(Key.of(event, name));
      }
    }
    for (String name : event.signals()) {
      Signalled current = signals.findRow(Key.of(event, name));
      if (current != null && current.timestamp() < event.timestamp()) {
        signals.deleteRow(Key.of(event, name));
      }
    }
  }

  private static boolean isFinal(StepChanged event) {
    return event.step().state() == StepRecord.State.SUCCEEDED
        || event.step().state() == StepRecord.State.TIMED_OUT;
  }

  private static @Nullable Object[] toStepRow(Key key, StepChanged event) {
    return new @Nullable Object[] {
      key.jobId,
      key.nameKey,
      event.timestamp(),
      WorkflowEventCodec.writeStep(new Encoder(), event.step()).toBytes(),
      event.step().state() == StepRecord.State.SUCCEEDED ? encodeBody(event) : null
    };
  }

  private static @Nullable Object[] toSignalRow(Key key, Signalled event) {
    return new @Nullable Object[] {
      key.jobId,
      key.nameKey,
      toSignalKey(event),
      event.name(),
      event.sender(),
      event.timestamp(),
      encodeBody(event)
    };
  }

  private static byte[] encodeBody(WorkflowEvent event) {
    return new Encoder().writeBody(event.body()).toBytes();
  }
}
