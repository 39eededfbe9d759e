package io.waybill.server.job.bulk;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkRequest;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.JobErrors;
import io.waybill.internal.text.Strings;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.control.ControlRequestCoordinator;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Resolves a bulk request to a fixed set of jobs. */
@ApplicationScoped
class BulkPreviewBuilder {
  @Inject BulkOperationRepository bulkOperationRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobSearcher jobSearcher;
  @Inject JobRepository jobRepository;
  @Inject QueueRegistry queueRegistry;
  @Inject ControlRequestCoordinator controlRequestCoordinator;

  OperationRow createPreview(BulkRequest request, Caller caller) {
    caller.requireRightOnAny(Right.OPERATE);
    var operation = new OperationRow();
    operation.kind = request.kind();
    operation.operator = caller.getSubmitterId();
    if ((request.kind() == Kind.MOVE) != (request.moveTo() != null)) {
      throw WaybillException.invalid(
              "a destination queue is required for a move, and allowed only for a move")
          .inField("to");
    } else if (request.moveTo() != null) {
      caller.requireRight(Right.SEND, request.moveTo());
      operation.moveTo = controlRequestCoordinator.resolveMoveTarget(request.moveTo());
    }
    ledgerBarrier.flushOrThrow(
        request.query() == null ? FlushScope.ALL : FlushScope.ofQuery(request.query()));
    operation.createdAt = HybridClock.nextTimestamp();
    JobQuery query = request.query();
    Map<JobId, Integer> runsByJobId;
    Set<String> queues = new TreeSet<>();
    if (query == null) {
      runsByJobId = selectByIds(request.ids(), caller, queues);
      operation.selection = runsByJobId.size() + " chosen by id";
    } else {
      query = query.in(resolveStates(request.kind(), query));
      runsByJobId = selectByQuery(query, operation, caller, queues);
      operation.selection = describeQuery(query);
    }
    operation.total = runsByJobId.size();
    operation.queues = String.join("\n", queues);
    operation.requireOperator(caller);
    List<BulkItem> items = new ArrayList<>(runsByJobId.size());
    runsByJobId.forEach((job, run) -> items.add(new BulkItem(items.size(), job, run)));
    bulkOperationRepository.insertOperation(operation, items);
    return operation;
  }

  private Map<JobId, Integer> selectByIds(List<JobId> ids, Caller caller, Set<String> queues) {
    checkSize(ids.size());
    Map<JobId, Integer> runsByJobId = new LinkedHashMap<>();
    ids.forEach(id -> runsByJobId.put(id, -1));
    for (int offset = 0; offset < ids.size(); offset += Limits.PAGE_SIZE) {
      jobRepository
          .find(ids.subList(offset, Math.min(ids.size(), offset + Limits.PAGE_SIZE)))
          .stream()
          .filter(row -> row.isVisibleTo(caller))
          .forEach(row -> {
            runsByJobId.put(row.getJobId(), row.getRun());
            queues.add(row.getQueue());
          });
    }
    runsByJobId.forEach((id, run) -> {
      if (run < 0) {
        throw JobErrors.createNotFoundException(id);
      }
    });
    return runsByJobId;
  }

  private Map<JobId, Integer> selectByQuery(
      JobQuery query, OperationRow operation, Caller caller, Set<String> queues) {
    String queue = query.filters().get(JobQuery.Field.QUEUE);
    if (queue != null) {
      caller.requireRight(Right.OPERATE, queue);
    }
    if (operation.kind == Kind.PURGE) {
      if (queue == null) {
        throw WaybillException.invalid("a purge requires a queue").inField("queue");
      }
      queueRegistry.getQueue(queue);
    }
    // Jobs that arrive during the scan must not extend it.
    Instant now = HybridClock.toInstant(operation.createdAt);
    Instant until = query.until() == null || query.until().isAfter(now) ? now : query.until();
    JobQuery scanQuery = query.between(query.from(), until).fromOldest();
    Map<JobId, Integer> runsByJobId = new LinkedHashMap<>();
    String cursor = null;
    do {
      Page<JobRow> page = jobSearcher.findPage(scanQuery.page(cursor, Limits.PAGE_SIZE), caller);
      for (JobRow row : page.items()) {
        if (caller.hasRight(Right.OPERATE, row.getQueue())) {
          runsByJobId.put(row.getJobId(), row.getRun());
          queues.add(row.getQueue());
        }
      }
      checkSize(runsByJobId.size());
      cursor = page.next();
    } while (cursor != null);
    return runsByJobId;
  }

  // Succeeded jobs are retried only if the query names that state.
  private static Set<JobState> resolveStates(Kind kind, JobQuery query) {
    Set<JobState> states = EnumSet.allOf(JobState.class);
    if (!query.states().isEmpty()) {
      states.retainAll(query.states());
    } else if (kind == Kind.RETRY) {
      states.retainAll(Set.of(JobState.FAILED, JobState.INTERRUPTED));
    }
    states.removeIf(state -> !kind.appliesTo(state));
    if (states.isEmpty()) {
      throw WaybillException.invalid("a %s does not apply to %s jobs", kind, query.states())
          .inField("state");
    }
    return states;
  }

  private static void checkSize(int jobCount) {
    if (jobCount > Limits.JOBS_PER_OPERATION) {
      throw WaybillException.tooLarge(
          "One operation takes at most %d jobs; narrow the selection, for example by time",
          Limits.JOBS_PER_OPERATION);
    }
  }

  private static String describeQuery(JobQuery query) {
    var description = new StringJoiner(", ");
    description.add(
        String.join(" or ", query.states().stream().sorted().map(String::valueOf).toList()));
    query
        .filters()
        .forEach((field, value) ->
            description.add(field.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + value));
    if (query.from() != null) {
      description.add("from " + query.from());
    }
    if (query.until() != null) {
      description.add("until " + query.until());
    }
    return Strings.truncate(description.toString().replace('\0', ' '), Limits.LINE_LENGTH);
  }
}
