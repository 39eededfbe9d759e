package example.fulfilment;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Writes a statement for each customer in a job group, and then totals them. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class MonthEnd implements Worker {
  /** The body of the job that writes one statement. */
  public record StatementRequest(long customerId, String month) {}

  /** The ids of the job group, and of the job that waits for it. */
  public record Run(String jobGroup, String closingJob) {}

  /** The result of the closing job. */
  public record Totals(int statementCount, long totalCents) {}

  @PersistenceContext EntityManager entityManager;
  @Inject Waybill waybill;

  /** The group and the closing job are committed together with this job's completion. */
  @Action(name = "start-month-end", queue = "month-end")
  public Run startMonthEnd(String month) {
    List<Job> statementJobs =
        entityManager
            .createQuery("select c.id from Customer c", Long.class)
            .getResultList()
            .stream()
            .map(customerId ->
                Job.of("statements", "write-statement", new StatementRequest(customerId, month))
                    .withLabel("Statement for customer " + customerId))
            .toList();
    JobId group = waybill.sendGroup(statementJobs);
    JobId closingJob = waybill.send(Job.of("month-end", "close-month", month).after(group));
    return new Run(group.toString(), closingJob.toString());
  }

  /** Returns the statement's total in cents. */
  @Action(name = "write-statement", queue = "statements")
  public long writeStatement(StatementRequest request, Attempt attempt) {
    if (entityManager.find(Customer.class, request.customerId()).address.isBlank()) {
      throw attempt.giveUp("Customer " + request.customerId() + " has no address");
    }
    var statement = new Statement();
    statement.customerId = request.customerId();
    statement.billingMonth = request.month();
    statement.totalCents =
        entityManager
            .createQuery(
                "select coalesce(sum(i.totalCents), 0L) from Invoice i"
                    + " where i.customerId = :customerId and i.billingMonth = :month",
                Long.class)
            .setParameter("customerId", request.customerId())
            .setParameter("month", request.month())
            .getSingleResult();
    entityManager.persist(statement);
    return statement.totalCents;
  }

  /** Runs once every statement has succeeded. */
  @Action(name = "close-month", queue = "month-end")
  public Totals closeMonth(Attempt attempt) {
    int statementCount = 0;
    long totalCents = 0;
    String cursor = null;
    do {
      Page<Outcome> page = waybill.outcomes(attempt.dependencies().getFirst(), cursor, 100);
      for (Outcome outcome : page.items()) {
        statementCount++;
        totalCents += outcome.as(Long.class);
      }
      cursor = page.next();
    } while (cursor != null);
    return new Totals(statementCount, totalCents);
  }
}
