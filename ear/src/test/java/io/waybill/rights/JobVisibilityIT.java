package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestUsers.Credentials;
import jakarta.jms.JMSContext;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The job data that senders and view-only users can read. */
class JobVisibilityIT extends AbstractPermissionTest {
  private static final String SENDER = "'{queue}': ['send']";

  private final String queue = fixture.getResource("queue");

  @Test
  void senderSeesOnlyItsOwnJobs() {
    Credentials ann = createUser(SENDER);
    RemoteEjbClient bob = createRemoteClient(createUser(SENDER));
    JobId id =
        createRemoteClient(ann)
            .getWaybill()
            .send(Job.of(queue, "work", "x").withCorrelationId(queue));
    admin.getWaybill().complete(receiveJob().lease(), "for ann");
    JobQuery byCorrelation = JobQuery.ALL.where(Field.CORRELATION_ID, queue);

    assertThat(createRemoteClient(ann).getWaybill().await(id, TIMEOUT).as(String.class))
        .isEqualTo("for ann");
    assertThat(createRemoteClient(ann).getJobs().search(JobQuery.ALL).items())
        .extracting(JobRecord::id)
        .containsExactly(id);
    assertThat(getAs(ann, "/jobs/" + id + "/result").getText()).isEqualTo("for ann");
    assertThat(bob.getWaybill().find(id)).isEmpty();
    assertThat(bob.getJobs().search(byCorrelation).items()).isEmpty();
    assertThat(bob.getJobs().search(JobQuery.ALL).items()).isEmpty();
    assertThat(bob.getJobs().counts(JobQuery.ALL).values()).containsOnly(0L);
    assertRejected(() -> bob.getWaybill().await(id, TIMEOUT), "There is no job");
  }

  @Test
  void idempotencyKeyBelongsToItsSenderOnEveryInterface() {
    Credentials ann = createUser(SENDER);
    Credentials bob = createUser(SENDER);
    Job job = Job.of(queue, "work", "x").withIdempotencyKey("order-1");
    JobId annJobId = createRemoteClient(ann).getWaybill().send(job);
    for (Credentials sender : List.of(ann, bob)) {
      try (JMSContext jms = connectJms(sender)) {
        jms.createProducer()
            .setProperty("idempotencyKey", "order-1")
            .send(JmsClients.createQueue(queue), "x");
      }
    }
    JobId bobJobId = createRemoteClient(bob).getWaybill().send(job);

    assertThat(createRemoteClient(bob).getWaybill().find(bobJobId).orElseThrow().submitter())
        .isEqualTo(bob.name());
    assertThat(new HistoryClient(server).getAllJobs(queue))
        .extracting(JobRecord::id)
        .containsExactlyInAnyOrder(annJobId, bobJobId);
  }

  @Test
  void jobCannotWaitForOneThatItsSenderMayNotSee() {
    Waybill ann = createRemoteClient(createUser(SENDER)).getWaybill();
    JobId dependentId = ann.send(Job.of(queue, "work", "x").after(fixture.getJobId("done")));

    assertThat(ann.await(dependentId, TIMEOUT))
        .isInstanceOfSatisfying(
            Outcome.Cancelled.class,
            cancelled -> assertThat(cancelled.reason()).startsWith("There is no job"));
  }

  @Test
  void supportSeesTheStateButNeitherReadsNorFindsTheText() {
    Credentials support = createUser("'{queue}': ['view']");
    String secret = "secret-" + queue;
    JobId id =
        admin
            .getWaybill()
            .send(
                Job.of(queue, "work", secret)
                    .withLabel(secret)
                    .withOrderKey(secret)
                    .withProperty("iban", secret)
                    .withCorrelationId(queue));
    Received job = receiveJob();
    admin.getWaybill().progress(job.lease(), 50, secret);
    admin.getWaybill().fail(job.lease(), secret);
    new HistoryClient(server).awaitState(id, JobState.FAILED);
    admin
        .getBulkOperations()
        .confirm(
            admin
                .getBulkOperations()
                .preview(BulkRequest.of(Kind.RETRY, JobQuery.ALL.where(Field.LABEL, secret)))
                .id(),
            0,
            0);

    assertThat(getAs(support, "/jobs?q=" + queue).getText()).contains(id.toString());
    for (String path :
        List.of("/jobs", "/jobs/" + id, "/jobs/export", "/failures", "/bulk", "/../jobs/" + id)) {
      assertThat(getAs(support, path).assertSuccess().getText()).as(path).doesNotContain(secret);
    }
    for (String probe : List.of("q=", "label=", "property=", "property=iban=")) {
      assertThat(rest.get("/jobs?" + probe + secret).getText()).contains(id.toString());
      assertThat(getAs(support, "/jobs?" + probe + secret).getText()).doesNotContain(id.toString());
      assertThat(getAs(support, "/jobs/counts?" + probe + secret).assertSuccess().getText())
          .doesNotContain("1");
    }
  }

  @Test
  void chartsCountOnlyTheQueuesThatTheCallerMayView() {
    fixture.getResource("done");

    assertThat(countSucceededAs(createUser("'{queue}': ['view']"))).isEqualTo(1);
    assertThat(countSucceededAs(createUser("'{other}': ['view']"))).isZero();
    assertThat(countSucceededAs(createUser(""))).isZero();
  }

  @Test
  void moveCannotGiveItsCallerAccessToABody() {
    RemoteEjbClient mover =
        createRemoteClient(createUser("'{queue}': ['operate'], '{other}': ['send', 'consume']"));

    assertRejected(
        () -> mover.getJobs().move(fixture.getJobId("waiting"), fixture.getResource("other")),
        "view-bodies");
  }

  @Test
  void bulkOperationTakesOnlyTheJobsThatItsCallerMayOperateOn() {
    fixture.getResource("waiting");
    admin.getWaybill().send(Job.of(fixture.getResource("other"), "work", "x"));
    RemoteEjbClient operator =
        createRemoteClient(createUser("'{queue}': ['operate'], '{other}': ['view']"));

    assertThat(
            operator.getBulkOperations().preview(BulkRequest.of(Kind.CANCEL, JobQuery.ALL)).total())
        .isEqualTo(1);
  }

  @Test
  void downstreamSendsRequireTheSendRight() {
    Credentials ann = createUser(SENDER);
    String other = fixture.getResource("other");
    Waybill waybill = createRemoteClient(ann).getWaybill();

    assertRejected(
        () -> waybill.send(Job.of(queue, "work", "x").withLateNoticeTo(other)), "send on " + other);
    assertRejected(
        () -> waybill.send(Job.of(queue, "Mail", "x").withProperty("target", "smtp")),
        "send on smtp");
    try (JMSContext jms = connectJms(ann)) {
      var producer =
          jms.createProducer().setProperty("action", "http").setProperty("target", "erp");
      assertRejected(() -> producer.send(JmsClients.createQueue(queue), "x"), "send on erp");
    }
    assertThat(
            createRemoteClient(createUser(SENDER + ", 'erp': ['send']"))
                .getWaybill()
                .send(Job.of(queue, "http", "x").withProperty("target", "erp")))
        .isNotNull();
  }

  private int countSucceededAs(Credentials credentials) {
    return getAs(credentials, "/activity?minutes=5")
        .assertSuccess()
        .getJson()
        .getJsonArray("minutes")
        .stream()
        .mapToInt(minute -> minute.asJsonObject().getInt("succeeded"))
        .sum();
  }

  private Received receiveJob() {
    return admin.getWaybill().receive(queue, TIMEOUT).orElseThrow();
  }
}
