package example.claims;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * Sends the nightly batch of entries to the trading partner as one file, and records its responses.
 */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED) // The file must leave before the end.
public class Settlement implements Worker {
  /** The partner's response to one line of the file. */
  public record Verdict(String line, boolean accepted, String note) {}

  @Inject Waybill waybill;

  @Action(name = "settle", queue = "settlement")
  public void settle(Batch<Entry> batch, Attempt attempt) {
    Map<String, Batch.Item<Entry>> items = new LinkedHashMap<>();
    Map<String, Entry> file = new LinkedHashMap<>();
    for (Batch.Item<Entry> item : batch) {
      items.put(item.id().toString(), item);
      file.put(item.id().toString(), item.body());
    }
    // With the idempotency key, a later attempt waits for the same job and sends no second file.
    JobId sent =
        waybill.send(Job.of("partner", "settle", file).withIdempotencyKey(batch.id().toString()));
    Outcome outcome = waybill.await(sent, Duration.ofSeconds(20));
    if (outcome instanceof Outcome.TimedOut) {
      throw attempt.snooze(Duration.ofSeconds(30));
    }
    for (Verdict verdict : outcome.as(Verdict[].class)) {
      Batch.Item<Entry> item = items.remove(verdict.line());
      if (verdict.accepted()) {
        item.succeed(verdict.note());
      } else {
        item.fail(verdict.note());
      }
    }
    items.values().forEach(item -> item.fail("The partner gave no answer"));
  }
}
