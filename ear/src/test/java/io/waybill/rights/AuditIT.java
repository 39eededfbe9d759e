package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkRequest;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestUsers.Credentials;
import jakarta.jms.JMSContext;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuditIT extends AbstractPermissionTest {
  @Test
  void auditTrailRecordsUsersAndActionsInOrder() throws Exception {
    Credentials user = createUser("'{queue}': ['administer']");
    RemoteEjbClient remote = createRemoteClient(user);
    String queue = fixture.getResource("queue");
    JobId job = fixture.getJobId("failed");

    remote.getQueues().put(queue, Map.of("concurrency", "3"));
    assertRejected(
        () -> remote.getQueues().put(queue, Map.of("selector", "a = '\0'")), "only a subscription");
    remote.getQueues().pause(queue);
    getAs(user, "/jobs/" + job + "/body").assertSuccess();
    getAs(user, "/../jobs/" + job).assertSuccess();
    remote.getJobs().retry(job);
    JobQuery all = JobQuery.ALL.where(JobQuery.Field.QUEUE, queue);
    remote
        .getBulkOperations()
        .confirm(remote.getBulkOperations().preview(BulkRequest.of(Kind.PURGE, all)).id(), 0, 0);
    try (JMSContext jms = connectJms(user)) {
      jms.createBrowser(JmsClients.createQueue(queue)).getEnumeration();
    }

    List<JsonObject> entries = awaitEntries("user=" + user.name(), 7);
    assertThat(entries)
        .extracting(entry -> entry.getString("action"))
        .containsExactly(
            "browse-queue",
            "confirm-bulk",
            "retry-job",
            "view-body",
            "pause-queue",
            "put-queue",
            "put-queue");
    assertThat(entries.get(1).getString("detail")).startsWith("purge of 1 job").contains(queue);
    assertThat(entries.get(3).getString("subject")).isEqualTo(job.toString());
    assertThat(entries.get(5).getString("refusal")).contains("only a subscription");
    assertThat(entries.get(6).getString("detail")).contains("concurrency=3");
    String next = rest.get("/audit?limit=6&user=" + user.name()).getJson().getString("next");
    assertThat(awaitEntries("user=" + user.name() + "&cursor=" + next, 1))
        .containsExactly(entries.get(6));
    assertThat(rest.get("/../audit?user=" + user.name()).assertSuccess().getText())
        .contains("pause-queue");
  }

  @Test
  void changesOfRightsAndTargetsAreRecordedWithoutTheirSecrets() {
    String name = fixture.getResource("new");
    rest.put(
            "/users/" + name,
            "{\"password\": \"s3cret s3cret\", \"grants\": {\"orders\": [\"send\"]}}")
        .assertSuccess();
    admin.getTargets().put(name, Map.of("type", "http", "url", "http://127.0.0.1:9/s3cret"));

    assertThat(awaitEntries("subject=" + name, 2).toString())
        .contains("put-target", "orders", "admin")
        .doesNotContain(PermissionFixture.SECRET);
  }

  private List<JsonObject> awaitEntries(String query, int count) {
    return await()
        .atMost(TIMEOUT)
        .until(
            () ->
                rest.get("/audit?" + query)
                    .assertSuccess()
                    .getJson()
                    .getJsonArray("entries")
                    .getValuesAs(JsonObject.class),
            entries -> entries.size() >= count);
  }
}
