package io.waybill.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Lease;
import io.waybill.Queues;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.harness.TestArchives;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls the injected facade inside the JTA transactions of a user's WAR. */
@ExtendWith(ArquillianExtension.class)
class FacadeTransactionsIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  @Inject Waybill waybill;
  @Inject Jobs jobs;
  @Inject Queues queues;
  @Inject UserTransaction transaction;

  @Deployment
  static WebArchive createWar() {
    return TestArchives.createWarWithAssertions("transactions", TransactionTable.class)
        .addAsResource(TransactionTable.MANUAL_PAGE.toFile(), "transactions.md");
  }

  @Test
  void everyMethodBehavesAsTheManualStates() throws Exception {
    try (var page = getClass().getResourceAsStream("/transactions.md")) {
      new TransactionTable(page.readAllBytes())
          .verifyMethods(view -> CDI.current().select(view).get(), transaction);
    }
  }

  @Test
  void refusedCancelChangesNothingAndLeavesTheTransactionActive() throws Exception {
    JobId id = waybill.send(Job.of(createPullQueue(), "work", "x"));

    transaction.begin();
    Throwable refusal = catchThrowable(() -> jobs.cancel(id));
    int status = transaction.getStatus();
    transaction.rollback();

    assertThat(refusal)
        .isInstanceOf(WaybillException.class)
        .hasMessageContainingAll("Jobs.cancel cannot run inside a transaction", "NOT_SUPPORTED");
    assertThat(status).isEqualTo(Status.STATUS_ACTIVE);
    assertThat(findJob(id).state()).isEqualTo(JobState.WAITING);
  }

  @Test
  void rollbackReturnsAReceivedJob() throws Exception {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "work", "x"));

    transaction.begin();
    Lease lease = waybill.receive(queue, TIMEOUT).orElseThrow().lease();
    transaction.rollback();

    assertThatThrownBy(() -> waybill.heartbeat(lease)).hasMessageContaining("lease has ended");
    Received again = waybill.receive(queue, TIMEOUT).orElseThrow();
    assertThat(again.id()).isEqualTo(id);
    waybill.complete(again.lease(), null);
  }

  @Test
  void progressAndFailureAreRecordedOnlyOnCommit() throws Exception {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "work", "x"));

    Lease first = waybill.receive(queue, TIMEOUT).orElseThrow().lease();
    transaction.begin();
    waybill.progress(first, 10, "rolled back");
    waybill.fail(first, "rolled back");
    transaction.rollback();

    transaction.begin();
    Lease second = waybill.receive(queue, TIMEOUT).orElseThrow().lease();
    JobRecord afterRollback = findJob(id);
    waybill.progress(second, 20, "committed");
    waybill.fail(second, "committed");
    transaction.commit();

    assertThat(afterRollback.toString()).doesNotContain("rolled back");
    waybill.await(id, TIMEOUT);
    JobRecord job = findJob(id);
    assertThat(job.state()).isEqualTo(JobState.FAILED);
    assertThat(job.error()).contains("committed");
    assertThat(job.progress().status()).isEqualTo("committed");
  }

  private JobRecord findJob(JobId id) {
    return waybill.find(id).orElseThrow();
  }

  private String createPullQueue() {
    Map<String, String> settings = Map.of("pull", "true", "lease", "1h", "maxAttempts", "2");
    return queues.put("transactions-" + UUID.randomUUID(), settings).name();
  }
}
