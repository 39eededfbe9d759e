package io.waybill.rights;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Lease;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * The resources that one row acts on. The admin creates each when the row first names it in braces.
 */
final class PermissionFixture implements AutoCloseable {
  /** The pattern that matches every resource name here. */
  static final String NAME_PATTERN = "table-*";

  static final String SECRET = "s3cret";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
  private static final AtomicInteger nameCounter = new AtomicInteger();
  private static final AtomicBoolean stepWorkerDeployed = new AtomicBoolean();

  final Server server = TestServers.getShared();
  private final RemoteEjbClient admin = new RemoteEjbClient(server);
  private final RestClient rest = new RestClient(server);
  private final Map<String, String> createdResources = new HashMap<>();
  private final Deque<String> toDelete = new ArrayDeque<>();

  String expandPlaceholders(String text) {
    return PLACEHOLDER.matcher(text).replaceAll(placeholder -> getResource(placeholder.group(1)));
  }

  String getResource(String resource) {
    if (!createdResources.containsKey(resource)) {
      createdResources.put(resource, createResource(resource));
    }
    return createdResources.get(resource);
  }

  JobId getJobId(String resource) {
    return JobId.parse(getResource(resource));
  }

  private String createResource(String resource) {
    return switch (resource) {
      case "new" -> reserveName("schedules", "queues", "topics", "targets", "users", "groups");
      case "queue", "other" -> putResource("queues", "{'pull': true, 'maxAttempts': 1}");
      case "batch" -> putResource("queues", "{'batchOnRequest': true}");
      case "topic" -> putResource("topics", "{}");
      case "subscription" ->
          admin.getQueues().put("s@" + getResource("topic"), Map.of("pull", "1")).name();
      case "schedule" ->
          putResource(
              "schedules",
              expandPlaceholders("{'cron': '0 0 1 1 *', 'queue': '{queue}', 'body': 's3cret'}"));
      case "target" -> putResource("targets", "{'type': 'http', 'url': 'http://127.0.0.1:9/'}");
      case "user" -> putResource("users", "{}");
      case "group" -> putResource("groups", "{}");
      case "token" -> TestUsers.createToken(server, getResource("user")).getString("id");
      case "waiting" ->
          admin.getWaybill().send(Job.of(getResource("queue"), "work", SECRET)).toString();
      case "scheduled" ->
          admin
              .getWaybill()
              .send(Job.of(getResource("queue"), "work", SECRET).withDelay(Duration.ofHours(1)))
              .toString();
      case "jobGroup" ->
          admin
              .getWaybill()
              .sendGroup(List.of(Job.of(getResource("queue"), "work", SECRET)))
              .toString();
      case "stepped" -> runJobWithStep();
      case "lease" -> receiveLeaseToken();
      case "done" -> {
        admin.getWaybill().complete(new Lease(getResource("lease")), SECRET);
        yield awaitFinishedJob();
      }
      case "failed" -> {
        admin.getWaybill().fail(new Lease(getResource("lease")), SECRET);
        yield awaitFinishedJob();
      }
      case "preview" ->
          admin
                  .getBulkOperations()
                  .preview(BulkRequest.of(Kind.CANCEL, List.of(getJobId("waiting"))))
                  .id()
              + "";
      case "confirmed" ->
          admin.getBulkOperations().confirm(UUID.fromString(getResource("preview")), 0, 0).id()
              + "";
      default -> throw new IllegalArgumentException("The stage has no " + resource);
    };
  }

  private String runJobWithStep() {
    if (!stepWorkerDeployed.getAndSet(true)) {
      TestArchives.deploy(server, TestArchives.createWar("table-steps", SingleStepWorker.class));
    }
    Job job = Job.of(putResource("queues", "{}"), "step", SECRET);
    return admin.getWaybill().request(job, Duration.ofSeconds(20)).id().toString();
  }

  private String receiveLeaseToken() {
    getResource("waiting");
    return admin
        .getWaybill()
        .receive(getResource("queue"), Duration.ofSeconds(20))
        .orElseThrow()
        .lease()
        .token();
  }

  private String awaitFinishedJob() {
    return admin.getWaybill().await(getJobId("waiting"), Duration.ofSeconds(20)).id().toString();
  }

  private String putResource(String kind, String json) {
    String name = reserveName(kind);
    rest.put("/" + kind + "/" + name, json.replace('\'', '"')).assertSuccess();
    return name;
  }

  private String reserveName(String... kinds) {
    String name = "table-" + nameCounter.incrementAndGet() + "-";
    for (String kind : kinds) {
      toDelete.push("/" + kind + "/" + name);
    }
    return name;
  }

  @Override
  public void close() {
    toDelete.forEach(rest::delete);
  }
}
