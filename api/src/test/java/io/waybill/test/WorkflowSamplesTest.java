package io.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the samples of docs/workflows.md. {@code SamplesIT} keeps the two texts equal. */
class WorkflowSamplesTest {
  public record Order(String customer) {}

  public record Reservation(int bin) {}

  public record Shipment(String trackingNumber) {}

  public record Invoice(int cents) {}

  public record Payment(int cents) {}

  public record Refund(int cents) {}

  public record Region(List<Integer> accounts) {}

  private final TestWaybill waybill = new TestWaybill().withWorker(new SupportWorker());
  private final List<String> effects = new ArrayList<>();
  private final FakeServices stock = new FakeServices();
  private final FakeServices gateway = stock;
  private final FakeServices warehouse = stock;
  private final FakeServices mail = stock;
  private final FakeServices ledger = stock;
  private final Order order = new Order("customer-7");
  private final String month = "2030-01";

  /** Records each call in {@code effects}. */
  private final class FakeServices {
    boolean paid;

    Reservation reserve(Order order) {
      effects.add("reserve for " + order.customer());
      return new Reservation(7);
    }

    void charge(Order order) {
      effects.add("charge " + order.customer());
    }

    @SuppressWarnings("DoNotCallSuggester") // Stands for a warehouse that fails.
    void ship(Order order) {
      throw new IllegalStateException("No carrier serves " + order.customer());
    }

    void refund(Refund refund) {
      effects.add("refund " + refund.cents());
    }

    void remind(Invoice invoice) {
      effects.add("remind of " + invoice.cents());
    }

    boolean isPaid(Invoice invoice) {
      return paid || invoice.cents() == 0;
    }
  }

  /** The actions that the samples send jobs to, and do not show. */
  public class SupportWorker implements Worker {
    @Action(name = "render", queue = "statements")
    public long renderStatement(Integer account) {
      return account;
    }

    @Action(name = "render", queue = "printing")
    public Invoice renderInvoice() {
      return new Invoice(1990);
    }

    @Action(name = "render", queue = "reports")
    public void renderReport() {}

    @Action(queue = "orders")
    public void undoStep(Attempt attempt) {
      effects.add(attempt.action());
    }

    @Action(queue = "mail")
    public void sendMail(Attempt attempt) {
      effects.add(attempt.action());
    }
  }

  public class StatementWorker implements Worker {
    @Action(name = "split", queue = "statements")
    public void split(Region region, Attempt attempt) {
      JobId group = attempt.group().orElseThrow();
      waybill.sendAll(
          region.accounts().stream()
              .map(id -> Job.of("statements", "render", id).withGroup(group))
              .toList());
    }

    @Action(name = "close", queue = "books")
    public long close(Attempt attempt) {
      long total = 0;
      String cursor = null;
      do {
        Page<Outcome> page = waybill.outcomes(attempt.dependencies().getFirst(), cursor, 1000);
        total += page.items().stream().mapToLong(outcome -> outcome.as(Long.class)).sum();
        cursor = page.next();
      } while (cursor != null);
      return total;
    }
  }

  @SuppressWarnings("ReturnValueIgnored") // Only the arrival of the signal matters.
  public class StepWorker implements Worker {
    @Action(name = "fulfil", queue = "orders")
    public Invoice fulfil(Order order, Attempt attempt) {
      var reservation = attempt.runStep("reserve", Reservation.class, () -> stock.reserve(order));
      attempt.log("Reserved " + reservation);
      attempt.runStep("charge", () -> gateway.charge(order));
      attempt
          .awaitSignal("shipped", Shipment.class, Duration.ofDays(1))
          .orElseThrow(() -> attempt.giveUp("Not shipped within a day"));
      return attempt.awaitJob("invoice", Job.of("printing", "render", order), Invoice.class);
    }
  }

  public class CompensatingWorker implements Worker {
    @Action(name = "fulfil", queue = "orders")
    public void fulfil(Order order, Attempt attempt) {
      attempt.onFailure(Job.of("orders", "release", order));
      attempt.runStep("reserve", () -> stock.reserve(order));
      attempt.onFailure(Job.of("orders", "refund", order));
      attempt.runStep("charge", () -> gateway.charge(order));
      attempt.runStep("ship", () -> warehouse.ship(order));
    }

    @Action(name = "apologize", queue = "mail")
    public void apologize(String customer, Attempt attempt) {
      Outcome cause = attempt.failureCause().orElseThrow(); // Failed, Expired or Interrupted
      attempt.log("Apologized to " + customer + " for " + cause);
    }
  }

  public class PaymentWorker implements Worker {
    @Action(name = "refund", queue = "refunds")
    public void refund(Refund refund, Attempt attempt) {
      attempt.runStep(
          "ask", () -> waybill.send(Job.of("mail", "ask-manager", attempt.jobId().toString())));
      if (!attempt.awaitSignal("approved", Boolean.class, Duration.ofDays(3)).orElse(false)) {
        throw attempt.reject("Not approved");
      }
      attempt.runStep("pay", () -> gateway.refund(refund));
    }

    @Action(name = "collect", queue = "invoices")
    public void collect(Invoice invoice, Attempt attempt) {
      if (attempt.awaitSignal("paid", Payment.class, Duration.ofDays(14)).isEmpty()) {
        attempt.runStep("remind", () -> mail.remind(invoice));
        attempt.sleep("grace period", Duration.ofDays(7));
        if (!attempt.runStep("check", Boolean.class, () -> ledger.isPaid(invoice))) {
          throw attempt.giveUp("Not paid after 21 days");
        }
      }
    }
  }

  @Test
  void fanInTotalsEveryPageOfResults() {
    waybill.withWorker(new StatementWorker());
    List<Integer> accounts = IntStream.rangeClosed(1, 1001).boxed().toList();

    JobId statements =
        waybill.sendGroup(accounts.stream().map(id -> Job.of("statements", "render", id)).toList());
    waybill.send(Job.of("books", "close", month).after(statements));
    waybill.drain();

    assertThat(waybill.assertSent("books", "close").outcome().as(Long.class)).isEqualTo(501_501);
  }

  @Test
  void dependentRunsAfterTheMembersThatAMemberAdds() {
    waybill.withWorker(new StatementWorker());
    JobId statements =
        waybill.sendGroup(List.of(Job.of("statements", "split", new Region(List.of(1, 2)))));

    JobId report = waybill.send(Job.of("reports", "render", month));
    waybill.send(Job.of("mail", "announce", month).after(report).after(statements));
    waybill.send(Job.of("mail", "apologize", month).after(report).when(Job.When.FAILED));
    waybill.drain();

    assertThat(waybill.group(statements).counts()).containsEntry(JobState.SUCCEEDED, 3L);
    assertThat(effects).containsExactly("announce");
  }

  @Test
  void stepsRunOnceAcrossBothWaits() {
    JobId jobId = waybill.withWorker(new StepWorker()).send(Job.of("orders", "fulfil", order));
    waybill.drain();
    var shipment = new Shipment("1Z001");

    waybill.signal(jobId, "shipped", shipment); // Inside a transaction, when that commits.

    assertThat(waybill.await(jobId, Duration.ofHours(1)).as(Invoice.class).cents()).isEqualTo(1990);
    assertThat(effects).containsExactly("reserve for customer-7", "charge customer-7");
  }

  @Test
  void compensationRunsInReverseOrderAndAHandlerGetsTheCause() {
    waybill.withWorker(new CompensatingWorker());

    waybill.send(
        Job.of("orders", "fulfil", order).onFailure(Job.of("mail", "apologize", order.customer())));
    waybill.advance(Duration.ofDays(30));

    assertThat(effects)
        .containsExactly("reserve for customer-7", "charge customer-7", "refund", "release");
    assertThat(waybill.assertSent("mail", "apologize").log().getFirst())
        .contains("No carrier serves customer-7");
  }

  @Test
  void refundIsPaidOnlyAfterItsApproval() {
    waybill.withWorker(new PaymentWorker());
    JobId approved = waybill.send(Job.of("refunds", "refund", new Refund(100)));
    JobId denied = waybill.send(Job.of("refunds", "refund", new Refund(200)));
    JobId unanswered = waybill.send(Job.of("refunds", "refund", new Refund(300)));
    waybill.drain();

    waybill.signal(approved, "approved", true);
    waybill.signal(denied, "approved", false);
    waybill.advance(Duration.ofDays(4));

    assertThat(effects).containsExactly("ask-manager", "ask-manager", "ask-manager", "refund 100");
    assertThat(waybill.job(denied).state()).isEqualTo(JobState.CANCELLED);
    assertThat(waybill.job(unanswered).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void unpaidInvoiceFailsAfterOneReminderUnlessItIsPaidInTheGracePeriod() {
    waybill.withWorker(new PaymentWorker());
    JobId unpaid = waybill.send(Job.of("invoices", "collect", new Invoice(100)));
    waybill.advance(Duration.ofDays(5));
    JobId paidLate = waybill.send(Job.of("invoices", "collect", new Invoice(200)));
    waybill.advance(Duration.ofDays(17));
    ledger.paid = true;
    waybill.advance(Duration.ofDays(5));

    assertThat(effects).containsExactly("remind of 100", "remind of 200");
    assertThat(waybill.job(unpaid).state()).isEqualTo(JobState.FAILED);
    assertThat(waybill.job(paidLate).state()).isEqualTo(JobState.SUCCEEDED);
  }
}
