package io.waybill.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Outcome;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.harness.TestArchives;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside a user's WAR, with the injected facade. */
@ExtendWith(ArquillianExtension.class)
class FacadeIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  @Inject Waybill waybill;
  @Inject Jobs jobs;
  @Inject Queues queues;
  @Inject UserTransaction transaction;

  @Deployment
  static WebArchive createWar() {
    return TestArchives.createWarWithAssertions("shop");
  }

  @Test
  void requestReturnsTheResult() {
    assertThat(waybill.request(createEchoJob("facade-request", "hello"), TIMEOUT).as(String.class))
        .isEqualTo("hello");
  }

  @Test
  void jobJustSentIsFoundAndNamesItsApplication() {
    JobId id = waybill.send(createEchoJob("facade-find", "hello"));
    assertThat(waybill.find(id).orElseThrow().submitter()).contains("shop");
  }

  @Test
  void sendsInATransactionHappenWhenItCommits() throws Exception {
    Job job = createEchoJob("facade-commit", "committed");

    transaction.begin();
    JobId single = waybill.send(job);
    List<JobId> batch = waybill.sendAll(List.of(job, job));
    // Another thread is outside the transaction.
    CompletableFuture.runAsync(
            () -> assertNothingWasSentBefore(job), task -> new Thread(task).start())
        .join();
    transaction.commit();

    assertThat(List.of(single, batch.get(0), batch.get(1)))
        .allSatisfy(
            id -> assertThat(waybill.await(id, TIMEOUT).as(String.class)).isEqualTo("committed"));
  }

  @Test
  void sendsInATransactionThatRollsBackNeverHappen() throws Exception {
    Job job = createEchoJob("facade-rollback", "rolled back");

    transaction.begin();
    JobId id = waybill.send(job);
    waybill.sendAll(List.of(job, job));
    transaction.rollback();

    assertNothingWasSentBefore(job);
    assertThat(waybill.find(id)).isEmpty();
  }

  @Test
  void sendAllSendsNothingIfOneJobIsRejected() {
    Job job = createEchoJob("facade-all", "good");

    assertThatThrownBy(() -> waybill.sendAll(List.of(job, Job.of("facade-unknown", "echo", "bad"))))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining("facade-unknown");

    assertNothingWasSentBefore(job);
  }

  /** Sends the job once more: when that one is in the history, any earlier one would be too. */
  private void assertNothingWasSentBefore(Job job) {
    Outcome marker = waybill.request(job, TIMEOUT);
    assertThat(waybill.find(marker.id())).isPresent();
    assertThat(jobs.search(JobQuery.ALL.where(JobQuery.Field.QUEUE, job.queue())).items())
        .extracting(JobRecord::id)
        .containsExactly(marker.id());
  }

  private Job createEchoJob(String queue, String text) {
    queues.put(queue, Map.of());
    return Job.of(queue, "echo", text);
  }
}
