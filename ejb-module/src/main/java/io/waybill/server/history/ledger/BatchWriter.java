package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.ParkedEventRepository;
import io.waybill.server.persistence.Database;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEventCodec;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/** Writes batches to the history, parks the events that it rejects, and measures its rate. */
record BatchWriter(
    HistoryWriter historyWriter,
    ParkedEventRepository parkedEventRepository,
    CompletionNotifier completionNotifier,
    WriteRate writeRate,
    TimeSource clock) {
  private static final System.Logger LOG = System.getLogger(BatchWriter.class.getName());

  void writeBatch(Map<JobId, List<LedgerEvent>> batch) {
    if (!batch.isEmpty()) {
      long startedAt = clock.nanoTime();
      writeOrPark(batch, true);
      writeRate.recordWrite(batch.size(), clock.nanoTime() - startedAt);
    }
  }

  private void writeOrPark(Map<JobId, List<LedgerEvent>> events, boolean assumeNew) {
    try {
      completionNotifier.notifyWatchers(historyWriter.writeBatch(events, assumeNew));
    } catch (RuntimeException e) {
      if (!Database.isDataError(e)) {
        throw e;
      } else if (assumeNew) {
        writeOrPark(events, false);
      } else if (events.size() > 1) {
        events.forEach((id, jobEvents) -> writeOrPark(Map.of(id, jobEvents), false));
      } else {
        events.values().stream()
            .flatMap(List::stream)
            .map(event -> LedgerEventCodec.appendEvent(new Encoder(), event).toBytes())
            .forEach(frame -> parkEvent(new Decoder(frame).readBytes(), e));
      }
    }
  }

  void parkEvent(byte[] event, RuntimeException error) {
    LOG.log(
        Level.ERROR,
        "Cannot write a ledger event of %d bytes; storing it in the table parked_event"
            .formatted(event.length),
        error);
    parkedEventRepository.parkEvent(event, error);
  }
}
