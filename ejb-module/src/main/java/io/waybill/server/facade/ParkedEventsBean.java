package io.waybill.server.facade;

import io.waybill.WaybillException;
import io.waybill.server.history.ledger.ParkedEvent;
import io.waybill.server.history.ledger.ParkedEventController;
import io.waybill.server.history.store.ParkedEventRepository;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Manages the ledger events that the history rejected, for administrators. */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ParkedEventsBean {
  private static final int MAX_LISTED_EVENTS = 100;
  private static final int MAX_EVENTS_PER_CALL = 10_000;

  /** The oldest parked events, and the number of all. */
  public record ParkedEventList(List<ParkedEvent> events, long total) {}

  /** How many events a call replayed or discarded, and how many are parked after it. */
  public record ParkedEventResult(int count, long remaining) {}

  @Inject ParkedEventController parkedEventController;
  @Inject ParkedEventRepository parkedEventRepository;
  @Inject AuditLogger auditLogger;
  @Resource SessionContext context;

  public ParkedEventList listEvents() {
    Caller.of(context).requireAdministrator();
    return new ParkedEventList(
        parkedEventController.listEvents(MAX_LISTED_EVENTS),
        parkedEventRepository.countParkedEvents());
  }

  /** Replays the events with these {@code ids}, or else {@code all}. Ignores an unknown id. */
  public ParkedEventResult replayEvents(List<String> ids, boolean all) {
    return applyOperation("replay-parked-events", ids, all, parkedEventController::replayEvents);
  }

  /** Like {@link #replayEvents}, but deletes the events. */
  public ParkedEventResult discardEvents(List<String> ids, boolean all) {
    return applyOperation("discard-parked-events", ids, all, parkedEventRepository::deleteEvents);
  }

  private ParkedEventResult applyOperation(
      String action, List<String> ids, boolean all, ToIntFunction<List<UUID>> operation) {
    Caller caller = Caller.of(context);
    caller.requireAdministrator();
    if (all != ids.isEmpty()) {
      throw WaybillException.invalid("give either one or more ids, or all=true").inField("id");
    }
    List<UUID> selectedIds =
        all
            ? parkedEventRepository.listIds(MAX_EVENTS_PER_CALL)
            : ids.stream().map(ParkedEventsBean::parseId).distinct().toList();
    int count =
        auditLogger.callAudited(
            caller,
            action,
            all ? "all" : selectedIds.stream().map(UUID::toString).collect(Collectors.joining(" ")),
            selectedIds.size() + " selected",
            () -> operation.applyAsInt(selectedIds));
    return new ParkedEventResult(count, parkedEventRepository.countParkedEvents());
  }

  private static UUID parseId(String text) {
    try {
      return UUID.fromString(text.strip());
    } catch (IllegalArgumentException e) {
      throw WaybillException.invalid("\"%s\" is not a UUID", text).inField("id");
    }
  }
}
